"""What a backfill is asked to do, and the judge that this gives it."""

from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from pydantic import TypeAdapter, ValidationError

from vedette.config.schema import Config
from vedette.config.values import suggest
from vedette.config.watches import Examples
from vedette.core.errors import Forbidden, NotFound, UsageError
from vedette.core.names import is_members
from vedette.core.text import clean_text
from vedette.evaluators.judge.base import Brief
from vedette.evaluators.judge.settings import Wanted
from vedette.evaluators.llm.budget_settings import require_price
from vedette.evaluators.llm.settings import ModelConfig
from vedette.evaluators.rules.fields import list_names
from vedette.evaluators.rules.settings import RuleText, unknown_list

LOCAL = "local"  # as the name of a model, the local judge


@dataclass(frozen=True)
class Request:
    watch: str
    first_day: date | None = None  # UTC days, both included
    last_day: date | None = None
    condition: str | None = None
    model: str | None = None
    is_batch: bool = False
    latest: int | None = None  # only this many of the most recent versions
    is_trial: bool = False  # labels will score it, so it also covers every older version that has one
    without: frozenset[int] = frozenset()  # objects
    examples: Examples | None = None
    proposal_id: int | None = None  # the call in which a model wrote the condition and chose the examples
    where: str | None = None

    @property
    def has_days(self) -> bool:
        return bool(self.first_day or self.last_day)


def config_for(config: Config, request: Request) -> Config:
    """The config as it would be if the watch were edited as the request says."""
    name = request.watch
    if name not in config.watches:
        raise NotFound(f"There is no watch `{name}`. {suggest(name, list(config.watches))}")
    if is_members(name):  # its source may have history from before it, which they must not get to see
        raise Forbidden("Only its owner can try a member's watch on history.")
    if request.first_day and request.last_day and request.first_day > request.last_day:
        raise UsageError(f"The first day, {request.first_day}, is after the last, {request.last_day}. Swap them.")
    watch = config.watches[name]
    condition = watch.condition if request.condition is None else clean_text(request.condition)
    if condition == "" or request.model == "":
        raise UsageError(f"The {'model' if condition else 'condition'} is empty. Leave it out to use the watch's own.")
    is_local = request.model == LOCAL and not request.is_batch
    if request.model is not None or request.is_batch:
        if condition is None:
            raise UsageError(f"The rule of `{name}` decides alone, so no model is asked. Give a condition too.")
        if config.model_of(name) is None and not is_local:
            raise UsageError(f"`{name}` has the local judge. Another model or a batch needs `model:` in the config.")
    model = model_named(config, name, request.model) if request.model else config.model_of(name)
    model = None if is_local else model
    try:
        for budget in (config.written_budget, watch.budget):
            require_price("budget", budget, model if condition else None)
    except ValueError as error:
        raise UsageError(f"This backfill cannot start: {error}") from None
    examples = request.examples or watch.examples
    where = watch.where if request.where is None else _checked_rule(config, request.where)
    edited = watch.model_copy(update={"where": where, "condition": condition, "examples": examples, "model": model})
    return config.model_copy(update={"model": model, "watches": config.watches | {name: edited}})


def _checked_rule(config: Config, text: str) -> str:
    if not text.strip():
        raise UsageError("The rule is empty. Leave it out to use the watch's own, or write `true` to let all pass.")
    try:
        rule: str = TypeAdapter(RuleText).validate_python(clean_text(text))
    except ValidationError as error:
        raise UsageError(
            f"This backfill cannot start: {error.errors()[0]['msg'].removeprefix('Value error, ')}"
        ) from None
    if unknown := [name for name in list_names(rule) if name not in config.lists]:
        raise UsageError(f"This backfill cannot start: {unknown_list(unknown[0], config.lists)}")
    return rule


def model_named(config: Config, watch: str, name: str | None) -> ModelConfig | None:
    """A model that the config describes, or else that name on the watch's own server."""
    own = config.model_of(watch)
    if name is None or own is None:
        return None
    described = (own, config.model, *(other.model for other in config.watches.values()))
    # The watch's `price:` is that of another model.
    elsewhere = own.model_copy(update={"name": name, "price": None})
    return next((model for model in described if model and model.name == name), elsewhere)


def freeze(brief: Brief) -> dict[str, Any]:
    extract = {name: wanted.model_dump() for name, wanted in brief.extract.items()}
    return asdict(brief) | {"examples": brief.examples.model_dump(), "extract": extract}


def thaw(frozen: dict[str, Any]) -> Brief:
    extract = {name: Wanted(**wanted) for name, wanted in frozen["extract"].items()}
    return Brief(**frozen | {"examples": Examples(**frozen["examples"]), "extract": extract})
