"""The whole config, and the checks that span its sections."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, PrivateAttr, model_validator

from vedette.boards.settings import BoardConfig
from vedette.briefings.settings import BriefingConfig
from vedette.config.values import (
    Distinct,
    Duration,
    Entry,
    LocalPath,
    Name,
    OneOrMore,
    Section,
    Timezone,
    mistake,
    suggest,
)
from vedette.config.watches import Text, WatchConfig
from vedette.core.domain import BATCHES, OPERATOR, Stage
from vedette.destinations.registry import AnyDestination
from vedette.evaluators.llm.budget_settings import Budget, ProjectBudget, has_price, require_price
from vedette.evaluators.llm.settings import ModelConfig
from vedette.evaluators.rules.fields import list_names
from vedette.evaluators.rules.settings import ListConfig, unknown_list
from vedette.members.settings import MembersConfig
from vedette.polling.settings import Hosts
from vedette.retention.settings import Retention
from vedette.sources.endpoint_settings import ListenerConfig
from vedette.sources.registry import AnySource
from vedette.web.inbox.settings import InboxConfig
from vedette.workflows.settings import AnyWorkflow


def _database(url: str) -> str:
    from sqlalchemy import exc, make_url

    try:
        parsed = make_url(url)
        backend = parsed.get_backend_name()
        if backend in ("postgresql", "postgres") or (backend == "sqlite" and parsed.database):
            return url
    except (exc.ArgumentError, ValueError):
        pass
    raise ValueError("write postgresql://user:password@host/name, or leave the line out for SQLite.")


class Config(Section):
    include: Annotated[list[Text], OneOrMore] = Field(default_factory=list)
    """Paths or globs of further files, such as one for each person. `**` goes into subfolders."""
    database: Annotated[str, AfterValidator(_database)] | None = Field(default=None, repr=False)
    """A `postgresql://` URL, or another SQLite file as `sqlite:///path`. Default: `.vedette/vedette.db`."""
    runs_on: Literal["local", "celery"] = "local"
    """Where `up` sends the runs of the stages. `celery` needs PostgreSQL. `run` and `worker` ignore it."""
    timezone: Timezone = "UTC"
    """An IANA zone, for `cron:`, `stop.at`, the day of a budget and the times that commands print."""
    language: Text | None = None
    """The language of a model's reasons and briefings. Default: that of the condition."""
    preferences: Text | None = None
    """Free text that a model gets with every condition."""
    lease: Duration = timedelta(seconds=60)
    """How soon the work of a dead process is taken over."""
    hosts: Hosts = Field(default_factory=dict)
    """Limits for each host, kept by all workers together. A name without a port applies to each of its ports, and `"*"`
    to each host that is not named."""
    max_backlog: Annotated[int, Field(ge=1)] = 10_000
    """While every watch of a source has more changes than this undecided, its routine polls are held back."""
    model: ModelConfig | None = None
    """The model that judges and writes. Default: the local judge, which is rough."""
    budget: ProjectBudget | None = None
    """What the whole project may spend on models in a day, or `unlimited`. Default: $10 a day."""
    operator: Annotated[list[Name], OneOrMore, Distinct] = Field(default_factory=list)
    """The destinations that hear what is broken, and what has recovered. `[]` tells nobody. Default: each watch's own
    chat and mail destinations hear about that watch."""
    dbt: LocalPath | None = None
    """A folder with your own dbt models."""
    webhooks: ListenerConfig = Field(default_factory=ListenerConfig)
    """Where webhooks are received. The port is open only while some source has `webhook:`."""
    inbox: InboxConfig = Field(default_factory=InboxConfig)
    """Where the inbox listens, and who may use it."""
    members: MembersConfig = Field(default_factory=MembersConfig)
    """What each user with the role `member` may do."""
    retention: Retention = Field(default_factory=Retention)
    """How long content is kept."""
    lists: dict[Name, ListConfig] = Field(default_factory=dict)
    """Values from your own files, for rules such as `item.vendor in lists.vendors`."""
    sources: dict[Name, AnySource] = Field(default_factory=dict)
    """What to mirror."""
    watches: dict[Name, WatchConfig] = Field(default_factory=dict)
    """What matters."""
    destinations: dict[Name, AnyDestination] = Field(default_factory=dict)
    """Where alerts go."""
    workflows: dict[Name, AnyWorkflow] = Field(default_factory=dict)
    """Steps that follow a match. A list stands for a workflow that sets nothing but `steps`."""
    boards: dict[Name, BoardConfig] = Field(default_factory=dict)
    """Notion boards whose tasks a workflow works through."""
    briefings: dict[Name, BriefingConfig] = Field(default_factory=dict)
    """Scheduled summaries of matches."""
    _member: str | None = PrivateAttr(default=None)

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        _require("operator", "destination", self.operator, self.destinations)
        for name, watch in self.watches.items():
            _require(f"watches.{name}.source", "source", watch.source, self.sources)
            _require(f"watches.{name}.notify", "destination", watch.notify, self.destinations)
            _require(f"watches.{name}.run", "workflow", [watch.run] if watch.run else [], self.workflows)
        for name, board in self.boards.items():
            _require(f"boards.{name}.run", "workflow", [board.run], self.workflows)
        for name, briefing in self.briefings.items():
            _require(f"briefings.{name}.watches", "watch", briefing.watches or [], self.watches)
            _require(f"briefings.{name}.notify", "destination", briefing.notify, self.destinations)
        return self

    @model_validator(mode="after")
    def _lists_exist(self) -> Self:
        rules = {f"watches.{name}.where": watch.where for name, watch in self.watches.items()}
        rules |= {f"watches.{name}.stop.when": watch.stop.when for name, watch in self.watches.items()}
        for name, source in self.sources.items():
            rules |= {f"sources.{name}.states.{index}.when": each.when for index, each in enumerate(source.states)}
        for key, rule in rules.items():
            if unknown := [name for name in list_names(rule) if name not in self.lists]:
                raise mistake(key, unknown_list(unknown[0], self.lists))
        return self

    @model_validator(mode="after")
    def _steps_have_what_they_need(self) -> Self:
        for name, workflow in self.workflows.items():
            budgets = {f"watches.{key}.budget": each.budget for key, each in self.watches.items() if each.run == name}
            for index, step in enumerate(workflow.steps):
                _require(f"workflows.{name}.steps.{index}", "destination", step.destinations(), self.destinations)
                _require(f"workflows.{name}.steps.{index}", "source", step.sources(), self.sources)
                for own in step.models():
                    if not (model := own or workflow.model or self.model):
                        remedy = "Add `model:` here, to the workflow or at the top; the local judge cannot write."
                        raise mistake(f"workflows.{name}.steps.{index}", f"this step needs a model. {remedy}")
                    if step.limits_cost() and not has_price(model):
                        remedy = f"Give the model `{model.name}` a `price:`, or rely on `max_turns:`."
                        raise mistake(f"workflows.{name}.steps.{index}.max_usd", f"the price is unknown. {remedy}")
                    for key, budget in {"budget": self.written_budget, **budgets}.items():
                        require_price(key, budget, model)
        return self

    @model_validator(mode="after")
    def _machines_share_a_database(self) -> Self:
        if self.runs_on == "celery" and not (self.database or "").startswith("postgres"):
            raise mistake("runs_on", "Celery needs PostgreSQL. Add `database: postgresql://user:password@host/name`.")
        return self

    @model_validator(mode="after")
    def _renames_are_clear(self) -> Self:
        for section, entries in self.named_sections().items():
            taken = set(entries)
            for name, entry in entries.items():
                if entry.renamed_from in taken:
                    message = f"`{entry.renamed_from}` is in use by another entry. Remove one of the two."
                    raise mistake(f"{section}.{name}.renamed_from", message)
                if entry.renamed_from:
                    taken.add(entry.renamed_from)
        return self

    @model_validator(mode="after")
    def _dollars_can_be_counted(self) -> Self:
        require_price("budget", self.written_budget, self.model)
        for briefing in self.briefings.values():
            require_price("budget", self.written_budget, briefing.model)
        for name, watch in self.watches.items():
            if watch.condition:
                require_price("budget", self.written_budget, watch.model)
                require_price(f"watches.{name}.budget", watch.budget, self.model_of(name))
        return self

    @model_validator(mode="after")
    def _a_model_extracts(self) -> Self:
        for name, watch in self.watches.items():
            if watch.extract and self.model_of(name) is None:
                raise mistake(f"watches.{name}.extract", "the local judge cannot extract values. Set `model:`.")
        return self

    @property
    def member(self) -> str | None:
        """Whose entries it has, if they are not the file's."""
        return self._member

    def of_member(self, user: str, sections: Mapping[Any, Mapping[str, Entry]]) -> Self:
        left_out: dict[str, Any] = {"workflows": {}, "boards": {}, "lists": {}, "include": [], "operator": []}
        left_out |= {"preferences": None, "dbt": None}
        config = self.model_copy(update={**left_out, **sections})
        config._member = user
        return config

    @property
    def written_budget(self) -> Budget | None:
        return self.budget if isinstance(self.budget, Budget) else None

    def models(self) -> list[ModelConfig]:
        """Each that can be asked, once."""
        named = [self.model, *(watch.model for watch in self.watches.values() if watch.condition)]
        named += [briefing.model for briefing in self.briefings.values()]
        for workflow in self.workflows.values():
            named += [own or workflow.model for step in workflow.steps for own in step.models()]
        return list({model.model_dump_json(): model for model in named if model}.values())

    def named_sections(self) -> dict[str, Mapping[str, Entry]]:
        return {
            "sources": self.sources,
            "watches": self.watches,
            "destinations": self.destinations,
            "workflows": self.workflows,
            "boards": self.boards,
            "briefings": self.briefings,
        }

    def names_in(self, stage: Stage) -> Collection[str]:
        """The sources or watches by which a stage's work is divided."""
        if stage == Stage.BACKFILLS:
            return [BATCHES] if any(map(self.model_of, self.watches)) else []
        if stage == Stage.NOTICES:
            return [OPERATOR] if self.operator or any(map(self.told_about, self.watches)) else []
        return self.named_sections().get(stage, self.sources if stage == Stage.MIRROR else self.watches).keys()

    def told_about(self, watch: str) -> list[str]:
        """Its own destinations that hear when it is broken, for want of an operator."""
        if "operator" in self.model_fields_set and not self.member:
            return []
        return [
            name for name in self.watches[watch].notify if (to := self.destinations.get(name)) and to.reaches_people
        ]

    def watches_of(self, source: str) -> dict[str, WatchConfig]:
        return {name: watch for name, watch in self.watches.items() if source in watch.source}

    def watches_in(self, briefing: str) -> list[str]:
        return [name for name in self.briefings[briefing].watches or self.watches if name in self.watches]

    def sources_in(self, briefing: str) -> list[str]:
        return sorted({source for watch in self.watches_in(briefing) for source in self.watches[watch].source})

    def model_of(self, watch: str) -> ModelConfig | None:
        return self.watches[watch].model or self.model

    def timezone_of(self, source: str) -> ZoneInfo:
        """The zone of the source's dates that name none. Schedules use the user's own zone."""
        return ZoneInfo(self.sources[source].timezone or "UTC")


def _require(key: str, kind: str, names: list[str], defined: Mapping[str, Entry]) -> None:
    for name in names:
        if name not in defined:
            raise mistake(key, f"there is no {kind} `{name}`. {suggest(name, list(defined))}")
