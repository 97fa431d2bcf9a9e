"""The `approval` step."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from vedette.core.domain import RunStatus
from vedette.workflows.approvals import Request, ask_approval, rejection_of
from vedette.workflows.context import Context, Scope
from vedette.workflows.signals import RunEnded, StepFailed
from vedette.workflows.steps.base import Input, Step, open_step
from vedette.workflows.steps.settings import ApprovalConfig
from vedette.workflows.templates import evaluate, fill, fill_data

_NOT_KNOWN_YET = "Its input depends on what is not known yet, so its templates are shown."


class Approval(Step[ApprovalConfig]):
    def prepare(self, scope: Scope) -> Input:
        return {"question": fill(self.config.question, scope), "value": fill_data(self.config.value, scope)}

    def perform(self, given: Input, context: Context) -> Any:
        config = self.config

        def request_for(value: Any) -> Request:
            return Request(given["question"], value, list(self._will_do(value, context)))

        answer = ask_approval(
            context,
            given["value"],
            request_for,
            timeout=config.timeout,
            on_timeout=config.on_timeout,
            notify=config.notify,
        )
        if not answer["approved"] and config.on_reject == "stop":
            raise RunEnded(RunStatus.REJECTED, rejection_of(answer))
        return answer

    def _will_do(self, value: Any, context: Context) -> Iterator[dict[str, Any]]:
        """The steps up to the next approval, as they would be after a plain yes."""
        steps = context.run.workflow.steps
        later = steps[steps.index(self.config) + 1 :] if self.config in steps else []
        results = {**context.scope["steps"], self.config.name: {"approved": True, "value": value}}
        scope = {**context.scope, "steps": results}
        for step in takewhile(lambda step: step.type != "approval", later):
            about = {"step": step.name, "type": step.type}
            try:
                if step.when is None or evaluate(step.when, scope):
                    yield about | {"input": open_step(step).prepare(scope)}
            except StepFailed:
                written = step.model_dump(mode="json", include={"when", "method", "to", "function", *step.templated})
                yield about | {"input": written, "note": _NOT_KNOWN_YET}
