"""Runs the agent on a question, and says what its last word is worth."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import orjson

from vedette.core.text import clean_text, digest, plural
from vedette.evaluators.judge.estimates import total_cost
from vedette.evaluators.llm.base import CallStatus, Json
from vedette.evaluators.llm.budgets import OverBudget
from vedette.evaluators.llm.calls import Asker, find_or_log, send
from vedette.evaluators.llm.provider import Provider
from vedette.evaluators.llm.settings import ModelConfig
from vedette.questions.checks import cited_in, faults_in
from vedette.questions.prompt import NO_ANSWER, PROMPT_VERSION, in_words, judged_since, prompter_for, watched_since
from vedette.questions.queries import Queries
from vedette.questions.report import AnswerReport, Outcome
from vedette.users.views import View
from vedette.workflows.agent.conversation import Conversation
from vedette.workflows.agent.loop import converse
from vedette.workflows.jobs import without_secrets
from vedette.workflows.model_calls import Said, question_of

_MOST_TURNS = 8
_WRITTEN_QUERY = re.compile(r"\b(?:WITH \w+ AS \(|SELECT\s).*?\bFROM\s.*?(?=;|```|\n\n|\Z)", re.DOTALL)
# A provider's error may name its address, its account or part of its key.
_FOR_MEMBERS = "The model gave no usable answer. Try again, or ask whoever runs Vedette."
_NOTHING = "The stored history holds no answer to this."


class _NoReply(Exception):
    pass


@dataclass
class _Inquiry:
    asker: Asker
    model: ModelConfig
    question: str
    queries: Queries
    report: Callable[[str], object]
    call_ids: list[int] = field(default_factory=list)
    costs: list[float | None] = field(default_factory=list)
    writes_queries: bool = False  # as text, since it has no tools, as small models do not

    def before_move(self) -> None:
        pass

    def ask(self, name: str, messages: list[Json], tools: Sequence[Json] = ()) -> Said:
        if self.writes_queries:
            messages = [in_words(message, self.question) for message in messages]
        said = Said(**orjson.loads(self._output(messages, [] if self.writes_queries else list(tools))), cost_usd=None)
        is_stuck = not any(query["error"] is None for query in self.queries.made)
        if tools and is_stuck and not said.tool_calls and (written := _WRITTEN_QUERY.search(said.text)):
            self.writes_queries = True
            return replace(said, text=written[0], tool_calls=[{"name": "query", "arguments": {"sql": written[0]}}])
        return said

    def call(self, call: Json, path: str, room: int) -> tuple[str, str]:
        sql = call["arguments"].get("sql") if isinstance(call["arguments"], dict) else None
        if call["name"] != "query" or not isinstance(sql, str):
            return "refused", "The one tool is query, and it takes the text `sql`."
        self.report(f"Query {len(self.queries.made) + 1} is running.")
        text = self.queries.run(clean_text(sql), room)
        return "failed" if self.queries.made[-1]["error"] else "done", text

    def _output(self, messages: list[Json], tools: list[Json]) -> str:
        project, model = self.asker.project, self.model
        question, member = question_of(project, PROMPT_VERSION, model, messages, tools), project.config.member
        # A free answer would tell a member what another has asked.
        call = find_or_log(self.asker, replace(question, hash=digest([question.hash, member])))
        self.call_ids.append(call.id)
        if call.status == CallStatus.OK:
            return str(call.output)
        self.report(f"Asking {model.name}.")
        provider = Provider(model, model.timeout, project.now())
        answer = send(project, call.id, lambda: without_secrets(project, provider.complete(messages, tools))).answer
        is_billed = (answer.status != CallStatus.OUTAGE or answer.timed_out) and not answer.asks_again
        self.costs.append(answer.cost_usd if is_billed else 0)
        if answer.asks_again:
            return self._output(messages, tools)
        if answer.status != CallStatus.OK:
            raise _NoReply(_FOR_MEMBERS if member else answer.error)
        return str(answer.output)


def answer_question(
    project: View, asked_by: str, model: ModelConfig, question: str, report: Callable[[str], object]
) -> AnswerReport:
    """All that it reads is read through the view. Its calls count against the overall budget, and a member's own."""
    asker = Asker(project.own, {"watch": None, "asked_by": asked_by})
    prompter, queries = prompter_for(project, model, question), Queries(project)
    inquiry, text = _Inquiry(asker, model, question, queries, report), ""
    outcome: Outcome
    reason: str | None
    try:
        if (last_word := converse(inquiry, Conversation(), prompter, _MOST_TURNS)) is None:
            raise _NoReply(f"The model had no answer after {plural(_MOST_TURNS, 'turn')}. Ask a narrower question.")
        text = clean_text(last_word)
        outcome, reason = _worth(text, queries, question, prompter.instructions)
    except (_NoReply, OverBudget) as failure:
        outcome, reason = "failed", str(failure)
    sources = {
        source
        for table in queries.tables
        for source in ([table.name] if table.is_of_source else project.config.watches[table.name].source)
    }
    judged = {str(each): judged_since(project, each.name) for each in queries.tables if each.schema == "verdicts"}
    return {
        "question": question,
        "outcome": outcome,
        "answer": text if outcome == "answered" else None,
        "reason": reason,
        "unchecked_text": None if outcome == "answered" else text.replace(NO_ANSWER, "").strip(" .:,-\n") or None,
        "citations": cited_in(text, queries.returned.values()) if outcome == "answered" else [],
        "queries": queries.made,
        "watched_since": watched_since(project, sorted(sources)) | dict(sorted(judged.items())),
        "model": model.name,
        "call_ids": [] if project.member else inquiry.call_ids,
        "calls": len(inquiry.costs),
        "cost_usd": total_cost(inquiry.costs),
    }


def _worth(text: str, queries: Queries, question: str, told: str) -> tuple[Outcome, str | None]:
    worked = [query for query in queries.made if query["error"] is None]
    if queries.made and not worked:
        return "failed", "None of the model's queries worked. Ask in other words, or use a larger model."
    if NO_ANSWER in text or (worked and not any(cell for query in worked for row in query["rows"] for cell in row)):
        return "no_answer", _NOTHING
    faults = (
        list(faults_in(text, worked, queries.returned.values(), question, told)) if worked else ["It ran no query."]
    )
    return ("unsupported", f"The model's answer failed the check. {' '.join(faults)}") if faults else ("answered", None)
