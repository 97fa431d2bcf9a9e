"""The loop: ask the model, carry out the calls that it asks for, and ask again until it answers without one."""

from functools import partial
from typing import Any

import sqlalchemy as sa

from vedette.core.text import plural
from vedette.db.tables import llm_calls
from vedette.evaluators.llm.base import CallStatus
from vedette.workflows.agent.conversation import Conversation
from vedette.workflows.agent.notes import recall
from vedette.workflows.agent.prompt import Prompter, cut
from vedette.workflows.agent.settings import AgentConfig
from vedette.workflows.agent.tool_calls import answer_of, call_tool, path_of, schema_of
from vedette.workflows.context import Context, Scope
from vedette.workflows.model_calls import ask_model
from vedette.workflows.signals import StepFailed
from vedette.workflows.steps.base import Input, Step, open_step
from vedette.workflows.templates import fill, in_prompt

_MOST_CALLS_IN_A_TURN = 10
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
        conversation = Conversation(context)
        # The notes are read once: other runs change them, and a changed question would be paid for again.
        keeps_notes = self.config.keeps_notes()
        if keeps_notes and not conversation.messages:
            conversation.add("notes", recall(context, prompter.notes_room))
        while True:
            answers = conversation.of_kind("answer")
            if answers and not answers[-1]["calls"]:
                return {"text": answers[-1]["text"], "turns": conversation.turn}
            context.run.heed_stop("Its worker stopped between two moves of an agent.")
            if answers and conversation.calls_made < len(answers[-1]["calls"]):
                self._call(context, conversation, answers[-1]["calls"], prompter.results_room)
            else:
                self._take_turn(context, conversation, prompter)

    def depends_on(self) -> dict[str, Any]:
        step = self.config
        return {f"the schema of the tool {tool.name} of {step.name}": schema_of(tool) for tool in step.tools}

    def obstacle(self) -> str | None:
        found = [f"{tool.name}: {each}" for tool in self.config.tools if (each := open_step(tool).obstacle())]
        return " ".join(found) or None

    def _take_turn(self, context: Context, conversation: Conversation, prompter: Prompter) -> None:
        model, turn = context.model(self.config.model), conversation.turn + 1
        if question := prompter.summary_question(conversation.messages):
            summary = ask_model(context.part(f"summary.{turn}"), model, question)
            conversation.add("summary", cut(summary.text, prompter.summary_room))
        is_last = turn >= self.config.max_turns
        question = prompter.question(conversation.messages, is_last=is_last)
        said = ask_model(context.part(f"turn.{turn}"), model, question, prompter.tools)
        if is_last and said.tool_calls:
            raise StepFailed(f"It has no answer after {plural(turn, 'turn')}, its `max_turns:`. {_TO_GO_ON}")
        context.run.position.tries.pop(context.path, None)  # each turn has its own attempts
        conversation.add("answer", said.text, **answer_of(said, turn))

    def _call(self, context: Context, conversation: Conversation, calls: list[Input], room: int) -> None:
        call, room = calls[conversation.calls_made], room // min(len(calls), _MOST_CALLS_IN_A_TURN)
        path = path_of(call, conversation.of_kind("result"))
        if conversation.calls_made < _MOST_CALLS_IN_A_TURN:
            outcome, text = call_tool(context, self.config.tools, call, path, room)
        else:
            outcome, text = "refused", f"A turn has at most {_MOST_CALLS_IN_A_TURN} calls."
        conversation.add("result", cut(context.run.shown(text), room), tool=call["name"], path=path, outcome=outcome)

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
