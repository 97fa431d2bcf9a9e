"""The steps that are taken in a rendered page."""

import re
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from vedette.config.values import Section, without_lost_selectors

BROWSERS = 2  # of one process, each with one page at a time
_OF_A_SECRET = re.compile(r"pass|pw|secret|token|\bpin\b", re.IGNORECASE)
_Selector = Annotated[str, Field(min_length=1)]


class _Selecting(Section):
    @model_validator(mode="before")
    @classmethod
    def _no_selector_is_a_comment(cls, data: Any) -> Any:
        return without_lost_selectors(data, "click", "wait_for", "select")


class FillConfig(_Selecting):
    select: _Selector
    """A CSS selector for a field or a drop-down list."""
    text: str
    """What to type, or the option to choose. Write a password as `${NAME}`."""

    @property
    def looks_secret(self) -> bool:
        return bool(_OF_A_SECRET.search(self.select))


class BrowserStep(_Selecting):
    click: _Selector | None = None
    """Clicks the first visible match of this CSS selector."""
    fill: FillConfig | None = None
    """Fills in a field."""
    wait_for: _Selector | None = None
    """Waits until a match of this CSS selector is visible."""

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if sum(map(bool, (self.click, self.fill, self.wait_for))) != 1:
            raise ValueError("a step has one of `click`, `fill` and `wait_for`. Start each step with its own `-`.")
        return self

    @property
    def selector(self) -> str:
        return self.fill.select if self.fill else self.click or self.wait_for or ""

    @property
    def label(self) -> str:
        """Without what is typed."""
        return f"{'fill' if self.fill else 'click' if self.click else 'wait_for'}: {self.selector}"
