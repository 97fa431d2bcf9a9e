"""The `wait` step."""

from datetime import datetime
from typing import Any

from vedette.core.clock import stamp
from vedette.core.text import rough_duration
from vedette.workflows.context import Context, Scope
from vedette.workflows.steps.base import Input, Step
from vedette.workflows.steps.settings import WaitConfig


class Wait(Step[WaitConfig]):
    def prepare(self, scope: Scope) -> Input:
        return {"for": rough_duration(self.config.duration.total_seconds())}

    def perform(self, given: Input, context: Context) -> Any:
        now = context.project.now()
        until = datetime.fromisoformat(context.state.setdefault("since", now.isoformat())) + self.config.duration
        if until > now:
            context.run.pause(f"It waits for {given['for']}.", until)
        return {"until": stamp(until)}
