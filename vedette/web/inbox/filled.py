"""A form that makes or changes something, as it is shown: with what was typed, or else what is saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from starlette.responses import Response

from vedette.core.errors import BadField, Conflict, Forbidden, NotFound, OverLimit, StaleEdit, UsageError
from vedette.core.text import clean_text
from vedette.web.inbox.request import PageRequest


@dataclass
class Filled:
    request: PageRequest
    saved: Mapping[str, Any] = field(default_factory=dict)  # by the names of the form's fields
    error: UsageError | None = None

    def given(self, *names: str) -> dict[str, Any]:
        """For an operation's input. A field that the form did not have is left out, and so stays as it is."""
        return {name: self.request.text(name) or None for name in names if name in self.request.fields}

    def ticked(self, *names: str) -> dict[str, list[str]]:
        """The same, for groups of checkboxes."""
        return {name: self.values(name) for name in names if name in self.request.fields}

    def value(self, name: str) -> str:
        if name in self.request.fields and not (name == "revision" and self.is_stale):
            return self.request.text(name)
        return self._saved_text(name)

    def values(self, name: str) -> list[str]:
        """In the saved order, so that the order of the boxes is no edit."""
        saved: list[str] = self.saved.get(name) or []
        typed = [clean_text(str(each)) for each in self.request.fields.getlist(name)] or saved
        return [each for each in dict.fromkeys([*saved, *typed]) if each and each in typed]

    def refuse(self, error: UsageError) -> None:
        """Keeps an error that the person can mend in the form."""
        if isinstance(error, NotFound | Forbidden):
            raise error
        self.error = error

    @property
    def is_stale(self) -> bool:
        return isinstance(self.error, StaleEdit)

    @property
    def differing(self) -> dict[str, str]:
        """What is saved, where something else was typed."""

        def differs(name: str, saved: Any) -> bool:
            return self.values(name) != saved if isinstance(saved, list) else self.value(name) != self._saved_text(name)

        return {name: self._saved_text(name) for name, saved in self.saved.items() if differs(name, saved)}

    @property
    def wrong_field(self) -> str | None:
        return self.error.field if isinstance(self.error, BadField) else None

    @property
    def message(self) -> str:
        return self.request.project.safe_message(self.error.reason if isinstance(self.error, BadField) else self.error)

    def show(self, template: str, **values: Any) -> Response:
        statuses = ((Conflict, 409), (OverLimit, 429), (UsageError, 400))
        status = next((status for kind, status in statuses if isinstance(self.error, kind)), 200)
        return self.request.show(template, status, form=self, **values)

    def _saved_text(self, name: str) -> str:
        saved = self.saved.get(name)
        return ", ".join(saved) if isinstance(saved, list) else clean_text(str(saved or ""))
