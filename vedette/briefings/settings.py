"""The `briefings:` section."""

from typing import Annotated, Literal

from pydantic import Field

from vedette.config.values import Cron, Distinct, Entry, Name, OneOrMore
from vedette.evaluators.llm.settings import ModelConfig


class BriefingConfig(Entry):
    cron: Cron
    """When it goes out, as five fields in the top-level `timezone`."""
    watches: Annotated[list[Name], OneOrMore, Distinct, Field(min_length=1)] | None = None
    """Whose matches it tells. A watch needs no `notify:` of its own. Default: all."""
    notify: Annotated[list[Name], OneOrMore, Distinct] = Field(default_factory=list)
    """Its destinations. Their `urgency:` filters alerts only."""
    model: ModelConfig | None = None
    """The model that writes it. Without any, it is a plain list. Default: the top-level one."""
    when_empty: Literal["send", "skip"] = "send"
    """`skip` sends no scheduled edition that has neither a match nor a warning."""

    def secret_values(self) -> list[str | None]:
        return self.model.secret_values() if self.model else []
