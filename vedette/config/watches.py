"""The `watches:` section."""

from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from vedette.config.values import Distinct, Entry, Name, OneOrMore, Section, mistake
from vedette.core.domain import ChangeKind, Priority, Urgency
from vedette.core.text import digest
from vedette.evaluators.judge.settings import Extract
from vedette.evaluators.llm.budget_settings import Budget
from vedette.evaluators.llm.settings import ModelConfig
from vedette.evaluators.rules.settings import RuleText
from vedette.stops.settings import WatchStop

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
_DEFAULT_CHANGES: list[ChangeKind] = ["created", "updated"]


class Examples(Section):
    match: Annotated[list[Text], OneOrMore] = Field(default_factory=list)
    """Texts that meet the condition."""
    ignore: Annotated[list[Text], OneOrMore] = Field(default_factory=list)
    """Texts that do not."""


class WatchConfig(Entry):
    source: Annotated[list[Name], OneOrMore, Distinct, Field(min_length=1)]
    """The sources whose changes it looks at."""
    owner: str | None = None
    """A person or team, for `--owner` and the marts."""
    changes: Annotated[list[ChangeKind], OneOrMore, Field(min_length=1)] = _DEFAULT_CHANGES
    """The kinds of change to look at."""
    alert: Literal["every_change", "on_becoming_true", "once"] = "every_change"
    """Which matches of one object alert: each, the first after a change that did not match, or the very first."""
    where: RuleText | None = None
    """A CEL rule over `item`, `previous` and `change`, which runs first and costs nothing. Default: every change
    passes."""
    condition: Text | None = None
    """What matters, in plain words, for the judge. Default: the rule alone decides."""
    examples: Examples = Field(default_factory=Examples)
    """Examples for the judge. They need `condition`."""
    preferences: Text | None = None
    """Added to the top-level `preferences`."""
    extract: Extract = Field(default_factory=dict)
    """Up to 30 values that the model returns with each verdict. A type alone will do. It needs `condition` and a
    model."""
    existing: Literal["skip", "judge"] = "skip"
    """`judge` treats what is already there as new."""
    recall: float | None = None
    """Turns the gate on: the share of the model's matches to keep, from 0.5 to under 1. Default: judge everything."""
    model: ModelConfig | None = None
    """A whole `model:` section, which inherits nothing. Default: the top-level one."""
    budget: Budget | None = None
    """What this watch may spend in a day, within the project's budget. Default: no limit of its own."""
    urgency: Urgency | None = None
    """A fixed urgency for every match. Default: the model's, or else `medium`."""
    notify: Annotated[list[Name], OneOrMore, Distinct] = Field(default_factory=list)
    """The destinations of its alerts. Every match also shows in the inbox and in `vedette alerts`."""
    run: Name | None = None
    """The workflow that each match starts."""
    priority: Priority = "normal"
    """Its place among the changes that wait for one judge, and under the overall budget."""
    stop: WatchStop = Field(default_factory=WatchStop)
    """When it ends."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.existing == "judge" and "created" not in self.changes:
            raise mistake("existing", "`judge` treats stored items as new. Add `created` to `changes:`.")
        if self.condition is None and (self.examples.match or self.examples.ignore):
            raise mistake("examples", "examples illustrate a condition. Add `condition:`, or remove them.")
        if self.recall is not None and not 0.5 <= self.recall < 1:
            raise mistake(
                "recall", "write a share from 0.5 to under 1, such as 0.95. Leave it out to judge everything."
            )
        if self.recall and self.condition is None:
            raise mistake("recall", "the gate saves calls to a judge, and there are none. Add `condition:`.")
        if self.condition is None and self.extract:
            raise mistake("extract", "the values come with the model's verdict. Add `condition:`.")
        return self

    @property
    def condition_version(self) -> str:
        extract = [[name, wanted.model_dump()] for name, wanted in self.extract.items()]
        return digest([self.where, self.condition, self.examples.model_dump(), self.preferences, *extract])[:12]
