"""What a kind of step does, and how one is taken from its input to its checked result under its retry policy."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Generic, NoReturn, TypeVar

from vedette.core.clock import back_off
from vedette.core.domain import RunStatus
from vedette.core.text import plural
from vedette.workflows.context import Context, Scope
from vedette.workflows.signals import StepFailed, TryAgain
from vedette.workflows.steps.base_settings import StepConfig
from vedette.workflows.templates import evaluate

Settings = TypeVar("Settings", bound=StepConfig)
Input = dict[str, Any]
_LONGEST_RETRY, _LONGEST_OUTAGE_RETRY = timedelta(hours=6), timedelta(minutes=15)


@dataclass(frozen=True)
class Step(ABC, Generic[Settings]):
    config: Settings

    @abstractmethod
    def prepare(self, scope: Scope) -> Input:
        """All that will be done, as JSON data. It has no effect, and an approval shows it."""

    @abstractmethod
    def perform(self, given: Input, context: Context) -> Any:
        """Gives the result, as JSON data.

        It starts from its top again after each pause or crash. So it acts only through `carry_out`, `ask_model` and
        `ask_approval`, which answer from their records, and keeps its place in `context.state`.
        """

    def depends_on(self) -> dict[str, Any]:
        """What gives the step its meaning besides its settings and files, such as the schemas of tools, by name."""
        return {}

    def obstacle(self) -> str | None:
        """What would stop it, found without an effect."""
        return None


def open_step(config: StepConfig) -> Step[Any]:
    return config.implementation()(config)


def is_wanted(context: Context) -> bool:
    return context.config.when is None or bool(evaluate(context.config.when, context.scope))


def run_step(context: Context) -> Any:
    """The result, without secrets. Only `StepFailed` is for a caller to catch."""
    step = open_step(context.config)
    try:
        result = context.run.shown(step.perform(step.prepare(context.scope), context))
        _check(context, result)
    except TryAgain as setback:
        _try_later(context, setback)
    context.run.position.tries.pop(context.path, None)
    return result


def _check(context: Context, result: Any) -> None:
    check = context.config.check
    if check is None or context.missed_result or evaluate(check, {**context.scope, "result": result}):
        return
    failure = f"Its check is false: {check}."
    raise StepFailed(failure) if context.has_record else TryAgain(failure)


def _try_later(context: Context, setback: TryAgain) -> NoReturn:
    policy, tries, now = context.config.retry, context.run.position.tries, context.project.now()
    failures, attempts = tries.pop(context.path, [0, 0])
    failures, attempts = failures + 1, attempts + setback.uses_attempt
    if attempts >= policy.attempts:
        raise StepFailed(f"{setback.cause} That was the last of {plural(attempts, 'attempt')}.")
    tries[context.path] = [failures, attempts]
    longest = max(policy.wait, _LONGEST_RETRY if setback.uses_attempt else _LONGEST_OUTAGE_RETRY)
    due_at = max(now + back_off(failures, policy.wait, longest), setback.not_before or now)
    cause = context.project.safe_message(setback.cause)
    # `run --force` ends a retry's wait, but not one that a server asked for.
    status = RunStatus.WAITING if setback.not_before else RunStatus.RETRYING
    context.run.pause(cause, due_at, status=status, last_error=cause, attempts=failures)
