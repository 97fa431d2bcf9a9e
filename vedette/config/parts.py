"""The files that make up one config, and which of them defines what."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from vedette.config.values import suggest
from vedette.config.yaml_text import line_of, outline, parse_yaml
from vedette.core.errors import UsageError

_SECTIONS = ["sources", "watches", "destinations", "briefings", "workflows"]


@dataclass(frozen=True)
class Parts:
    main: str
    texts: dict[str, str]  # by the path from the main file's folder, with the main file first
    _homes: dict[str, str] = field(default_factory=dict)  # of the included entries, by keys such as `watches.news`

    def home_of(self, key: str) -> str:
        """The file that holds this dotted key."""
        steps = key.split(".")  # a name with a dot is a mistake, which has a file too
        above = (".".join(steps[:end]) for end in range(len(steps), 1, -1))
        return next((self._homes[each] for each in above if each in self._homes), self.main)

    def placed(self, mistakes: list[str]) -> str:
        """Each mistake starts with its key, and gets its file and line before that."""
        outline_of = cache(lambda part: outline(self.texts[part]))
        keys = [mistake.partition(": ")[0] for mistake in mistakes]
        return "\n".join(
            f"{self.home_of(key)}, line {line_of(outline_of(self.home_of(key)), key)}: {mistake}"
            for key, mistake in zip(keys, mistakes, strict=True)
        )

    def merged(self, written: Any) -> Any:
        """The main file's settings, with the entries of the others."""
        if not isinstance(written, dict) or not all(isinstance(written.get(each) or {}, dict) for each in _SECTIONS):
            return written  # the schema says what is wrong with it
        written = dict(written)
        for part in list(self.texts)[1:]:
            for section, entries in self._sections_of(part).items():
                earlier = written.get(section) or {}
                for name in entries:
                    key = f"{section}.{name}"
                    if name in earlier:
                        first = self._place(self.home_of(key), key)
                        raise self._mistake(part, key, f"this name is also defined in {first}. Rename one of the two.")
                    self._homes[key] = part
                written[section] = earlier | entries
        return written

    def _sections_of(self, part: str) -> dict[str, dict[Any, Any]]:
        sections = parse_yaml(self.texts[part], part)
        if not isinstance(sections, dict):
            raise self._mistake(part, "the file", "this takes sections such as `watches:`. Check `include:` too.")
        for section, entries in sections.items():
            if section not in _SECTIONS:
                remedy = f"{suggest(str(section), _SECTIONS)} Other settings belong in {self.main}."
                raise self._mistake(part, str(section), f"an included file does not take this key. {remedy}")
            if not isinstance(entries or {}, dict):
                raise self._mistake(part, section, "this takes `key: value` lines, indented below it.")
        return {section: entries for section, entries in sections.items() if entries}

    def _mistake(self, part: str, key: str, message: str) -> UsageError:
        return UsageError(f"{self._place(part, key)}: {key}: {message}")

    def _place(self, part: str, key: str) -> str:
        return f"{part}, line {line_of(outline(self.texts[part]), key)}"
