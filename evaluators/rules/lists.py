"""The lists that rules name. Each is read when a rule needs it, and again once its file has changed."""

import functools
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from vedette.core.errors import UsageError
from vedette.core.text import one_line
from vedette.evaluators.rules.settings import ListConfig, unknown_list
from vedette.formats.cells import plain_number
from vedette.sources.base import SourceError

_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?", re.ASCII)
Lists = Mapping[str, ListConfig]


class UnreadableList(UsageError):
    """No rule that names it has an answer until its file is mended."""


class ValueList:
    def __init__(self, values: list[str]) -> None:
        self.values = values
        self.numbers = {plain_number(Decimal(each)) for each in values if _NUMBER.fullmatch(each)}
        self._texts = set(map(_folded, values))

    def __contains__(self, value: Any) -> bool:
        """People type a list by hand, so letter case and spacing do not count, and its 7 is a number as well."""
        if isinstance(value, str):
            return _folded(value) in self._texts
        return str(value).lower() in self._texts if isinstance(value, bool) else value in self.numbers


def value_list(name: str, lists: Lists) -> ValueList:
    if name not in lists:
        raise UnreadableList(f"The rule cannot be used: {unknown_list(name, lists)}")
    path = lists[name].path
    try:
        status = path.stat()
        return _read(lists[name], (status.st_ino, status.st_ctime_ns, status.st_size))
    except OSError as error:
        cause = f"the file cannot be read ({error.strerror}). Paths start at the config's folder; check `path:`."
    except SourceError as error:
        cause = str(error)
    raise UnreadableList(f"The list `{name}`, in {path.name}: {cause}")


@functools.lru_cache(maxsize=64)
def _read(config: ListConfig, _state: object) -> ValueList:
    from vedette.evaluators.rules.list_files import read_values

    return ValueList(read_values(config))


def _folded(text: str) -> str:
    return one_line(text).casefold()
