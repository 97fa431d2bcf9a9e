"""The `notify` step: a message to destinations, which the run waits to see delivered."""

from typing import Any

from vedette.core.domain import ActionState
from vedette.core.text import one_line
from vedette.workflows.context import Context, Scope
from vedette.workflows.effects import queue_messages, require_alive
from vedette.workflows.steps.base import Input, Step
from vedette.workflows.steps.settings import NotifyConfig
from vedette.workflows.templates import fill

_USUAL_SUBJECT = "[{{ run.workflow }}] {{ item.title or item.id }}"


class Notify(Step[NotifyConfig]):
    def prepare(self, scope: Scope) -> Input:
        subject = one_line(fill(self.config.subject or _USUAL_SUBJECT, scope))
        return {"to": self.config.to, "subject": subject, "text": fill(self.config.text, scope)}

    def perform(self, given: Input, context: Context) -> Any:
        context.has_record = True
        with context.run.write() as connection:
            sent = queue_messages(connection, context, given["to"], {key: given[key] for key in ("subject", "text")})
            is_over = all(message.state == ActionState.DONE for message in sent)
            context.run.checkpoint(connection, "after an effect" if is_over else "before an effect")
        for message in sent:
            require_alive(message)
            if message.state != ActionState.DONE:
                context.run.pause_for(message.id, f"Its message to {message.destination} is not confirmed yet.")
        return {"receipts": {message.destination: message.receipt for message in sent}}
