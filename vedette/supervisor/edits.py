"""Follows the edits of a config file, for `up` and `worker`."""

from collections.abc import Callable
from contextlib import suppress

from vedette.config.last_good import load_copy
from vedette.config.load import ConfigFile, load_config
from vedette.core.errors import ConfigSuperseded, VedetteError
from vedette.supervisor.news import Complaints


class Edits:
    def __init__(self, put_in_force: Callable[[ConfigFile], None]) -> None:
        self._put_in_force = put_in_force
        self._faults = Complaints()

    def latest(self, held: ConfigFile) -> ConfigFile:
        """The config to work under. A valid edit is put in force."""
        try:
            edited = load_config(held.path)
            if edited.digest != held.digest:
                self._put_in_force(edited)
        except ConfigSuperseded:
            return held  # it was edited again meanwhile
        except VedetteError as error:
            self._faults.tell(f"{error}\nThe last good config stays in force.")
            # Another process may have put an edit in force that this one never saw.
            with suppress(VedetteError, OSError):
                return load_copy(held.path)
            return held
        self._faults.clear()
        return edited
