"""The `agent` step: a conversation whose every move is stored in its run."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import sqlalchemy as sa

from vedette.core.text import plural
from vedette.db.tables import llm_calls
from vedette.evaluators.llm.base import CallStatus
from vedette.workflows.agent.conversation import StoredConversation
from vedette.workflows.agent.loop import converse
from vedette.workflows.agent.notes import recall
from vedette.workflows.agent.prompt import Json, Prompter
from vedette.workflows.agent.settings import AgentConfig
from vedette.workflows.agent.tool_calls import call_tool, schema_of
from vedette.workflows.context import Context, Scope
from vedette.workflows.model_calls import Said, ask_model
from vedette.workflows.signals import StepFailed
from vedette.workflows.steps.base import Input, Step, open_step
from vedette.workflows.templates import fill, in_prompt

_TO_GO_ON = "Raise it, and `vedette runs continue` goes on from here."


class Agent(Step[AgentConfig]):
    def prepare(self, scope: Scope) -> Input:
        task = {key: fill(getattr(self.config, key) or "", scope, in_prompt) for key in ("goal", "instructions")}
        tools = [f"{tool.name} ({tool.type}{', with approval' * bool(tool.approval)})" for tool in self.config.tools]
        return task | {"tools": tools}

    def perform(self, given: Input, context: Context) -> Any:
        context.has_record, context.before_paying = True, partial(self._keep_to_cost, context)
        schemas, model = [schema_of(tool) for tool in self.config.tools], context.model(self.config.model)
        goal, instructions = context.run.shown([given["goal"], given["instructions"]])
        prompter = Prompter(goal, instructions, context.run.shown(schemas), model.context_tokens)
        prompter.require_room()
        conversation = StoredConversation(context)
        # The notes are read once: other runs change them, and a changed question would be paid for again.
        keeps_notes = self.config.keeps_notes()
        if keeps_notes and not conversation.messages:
            conversation.add("notes", recall(context, prompter.notes_room))
        text = converse(_InRun(context, self.config), conversation, prompter, self.config.max_turns)
        if text is None:
            turns = plural(conversation.turn + 1, "turn")
            raise StepFailed(f"It has no answer after {turns}, its `max_turns:`. {_TO_GO_ON}")
        return {"text": text, "turns": conversation.turn}

    def depends_on(self) -> dict[str, Any]:
        step = self.config
        return {f"the schema of the tool {tool.name} of {step.name}": schema_of(tool) for tool in step.tools}

    def obstacle(self) -> str | None:
        found = [f"{tool.name}: {each}" for tool in self.config.tools if (each := open_step(tool).obstacle())]
        return " ".join(found) or None

    def _keep_to_cost(self, context: Context, connection: sa.Connection, estimate: float | None) -> None:
        """Summaries, `llm` tools and unusable answers count too, and a lost answer counts at its estimate."""
        if (limit := self.config.max_usd) is None:
            return
        assumed = sa.case((llm_calls.c.status != CallStatus.OUTAGE, llm_calls.c.reserved_usd))
        cost = sa.func.sum(sa.func.coalesce(llm_calls.c.cost_usd, assumed))
        is_own = llm_calls.c.step.startswith(f"{context.path}/", autoescape=True)
        spent = connection.scalar(sa.select(cost).where(llm_calls.c.run_id == context.run.row.id, is_own)) or 0
        if spent + (estimate or 0) > limit:
            raise StepFailed(f"It has spent ${spent:.4f}, and the next call could pass `max_usd:`. {_TO_GO_ON}")


@dataclass(frozen=True)
class _InRun:
    context: Context
    config: AgentConfig

    def before_move(self) -> None:
        self.context.run.heed_stop("Its worker stopped between two moves of an agent.")

    def ask(self, name: str, messages: list[Json], tools: Sequence[Json] = ()) -> Said:
        context = self.context
        said = ask_model(context.part(name), context.model(self.config.model), messages, tools)
        if tools:
            context.run.position.tries.pop(context.path, None)  # each turn has its own attempts
        return said

    def call(self, call: Json, path: str, room: int) -> tuple[str, str]:
        outcome, text = call_tool(self.context, self.config.tools, call, path, room)
        return outcome, self.context.run.shown(text)
