"""The `briefings:` section."""

from typing import Annotated, Literal

from pydantic import Field

from vedette.config.values import Cron, Distinct, Entry, Name, OneOrMore
from vedette.config.watches import Text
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
    instructions: Annotated[Text, Field(max_length=2000)] | None = None
    """What the model is to stress, group and compare, such as `Group by vendor and say what is new`."""
    when_empty: Literal["send", "skip"] = "send"
    """`skip` sends no scheduled edition that has neither a match nor a warning."""

    def secret_values(self) -> list[str | None]:
        return self.model.secret_values() if self.model else []
