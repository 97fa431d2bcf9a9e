"""What the entries of users' own sources and destinations share: finding the class, and its settings."""

import copy
import inspect
import re
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib.metadata import entry_points
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, ClassVar

from pydantic import Field, PrivateAttr, ValidationInfo, model_validator

from vedette.config.credentials import secrets_in
from vedette.config.values import Entry, mistake, suggest
from vedette.core.text import digest

_IMPORT_PATH = re.compile(r"\w+(\.\w+)*:\w+(\.\w+)*")
_importing = threading.RLock()


class PluginFault(Exception):
    """The user's class could not be used, or raised an error of its own."""


class PluginEntry(Entry):
    group: ClassVar[str]  # of entry points
    method: ClassVar[str]  # the one that the class must have

    type: str
    """`module:Class`, or the name of an entry point."""
    settings: dict[str, Any] = Field(default_factory=dict, repr=False)
    """The keyword arguments of the class."""
    _folder: Path = PrivateAttr()

    @model_validator(mode="wrap")
    @classmethod
    def _names_a_class(cls, data: Any, validate: Any, info: ValidationInfo) -> Any:
        """Nothing is imported here, so a broken class cannot make the whole config invalid."""
        if not isinstance(data, dict):
            return validate(data)
        name, context = data["type"], info.context or {}
        if not _IMPORT_PATH.fullmatch(name) and name not in (installed := entry_points(group=cls.group).names):
            hint = suggest(name, list({*context["built_in"], *installed}))
            raise mistake("type", f"unknown type `{name}`. {hint} A class of your own is written module:Class.")
        for key in data:
            if key not in cls.model_fields:
                raise mistake(str(key), "unknown key. Put the class's own settings under `settings:`.")
        entry = validate(data)
        entry._folder = context["folder"]
        return entry

    def secret_values(self) -> list[str | None]:
        return [*super().secret_values(), *secrets_in(self.settings)]

    def load_class(self) -> Any:
        with self.blamed("could not be imported"):
            if ":" in self.type:
                found = import_beside(self.type, self._folder)
            else:
                found = entry_points(group=self.group)[self.type].load()
            method = getattr(found, self.method, None)
        if not callable(method) or inspect.iscoroutinefunction(method) or inspect.isasyncgenfunction(method):
            raise PluginFault(f"`{self.type}` needs a method `{self.method}` that is not async. Add one.")
        return found

    def make(self, kind: Any, *understood: Any) -> Any:
        with self.blamed("could not be made from its `settings:`", *understood):
            return kind(**copy.deepcopy(self.settings))

    def blamed(self, what: str, *understood: Any) -> AbstractContextManager[None]:
        return blamed(f"`{self.type}` {what}", "Mend the class or its entry.", *understood)


@contextmanager
def blamed(what: str, remedy: str, *understood: Any) -> Iterator[None]:
    """Turns all but the `understood` errors into a fault, even a call of `sys.exit`."""
    try:
        yield
    except (KeyboardInterrupt, GeneratorExit, *understood):
        raise
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        ours = Path(__file__).parents[1]
        theirs = [f for f in frames if ours not in Path(f.filename).parents and not _is_machinery(f.filename)]
        place = f", in {Path(theirs[0].filename).name}, line {theirs[0].lineno}" if theirs else ""
        cause = " ".join(traceback.format_exception_only(error)).strip()
        raise PluginFault(f"{what} ({cause}{place}). {remedy}") from None


def _is_machinery(filename: str) -> bool:
    return filename.startswith("<") or "importlib" in filename or filename.endswith(("pkgutil.py", "contextlib.py"))


def import_beside(path: str, folder: Path) -> Any:
    module, _, name = path.partition(":")
    file = folder / f"{module}.py"
    with _importing:
        # Last on the path, so that no file beside the config stands in for a library.
        if str(folder) not in sys.path:
            sys.path.append(str(folder))
        return resolve_name(f"{_run_file(file)}:{name}" if file.is_file() else path)


def _run_file(file: Path) -> str:
    """The module is named after its content: an edit takes effect, and `email.py` does not meet Python's own."""
    code = file.read_bytes()
    name = f"vedette_plugin_{digest([str(file), code.hex()])[:16]}"
    if name not in sys.modules:
        # Dataclasses and pickle look a class's module up here. Cached bytecode could miss an edit, so none is used.
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(file)
        try:
            exec(compile(code, file, "exec"), module.__dict__)
        except BaseException:
            del sys.modules[name]
            raise
    return name
