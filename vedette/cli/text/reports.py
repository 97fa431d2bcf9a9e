"""Reports as lines for a terminal."""

from __future__ import annotations

import json
import shlex
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from vedette.cli.text.gate import gate_lines, passage_lines
from vedette.cli.text.runs import attempt_lines, board_lines, counts_text, run_lines, task_lines
from vedette.core.outcomes import OUTCOMES
from vedette.core.text import one_line, plural
from vedette.formats.short_diff import first_lines

if TYPE_CHECKING:
    from vedette.boards.report import TaskStory
    from vedette.core.problem import Problem
    from vedette.evaluators.wordings import Criteria
    from vedette.feedback.quality import LabelReport
    from vedette.operations.alerts import AlertReport, SendReport, VerdictReport
    from vedette.operations.explain import EvaluationReport, ItemStory, JudgeCall
    from vedette.operations.status import Status, WatchReport
    from vedette.polling.report import PollReport

_MOST_DIFF_LINES = 20
_MOST_POLLS = 50


def problem_lines(problems: list[Problem]) -> Iterator[str]:
    if problems:
        yield "\nProblems"
    names: dict[tuple[str, str], list[str]] = {}
    for problem in problems:  # watches share the id and the message of held changes
        names.setdefault((problem.id or problem.name, problem.message), []).append(problem.name)
    yield from (f"  {', '.join(shared_by)}: {message}" for (_, message), shared_by in names.items())


def _warning_lines(report: Status) -> Iterator[str]:
    for name, source in report["sources"].items():
        for poll in source["polls"]:
            for warning in poll["warnings"]:
                if any(each.part == poll["scope"] and warning in each.message for each in report["problems"]):
                    continue
                yield f"Warning: {' '.join(filter(None, [name, poll['scope']]))}: {warning}"


@dataclass(frozen=True)
class Wording:
    timezone: str

    def status(self, report: Status) -> Iterator[str]:
        yield "Sources"
        for name, source in report["sources"].items():
            absorbed = f", {plural(source['absorbed'], 'change')} of form absorbed" * bool(source["absorbed"])
            yield f"  {name}: {plural(source['objects'], 'object')}{absorbed}"
            for note in source["absorbed_notes"]:
                yield f"    Absorbed {note.message} Last at {self.time(note.last_at)}."
            yield from (f"    {self._poll(poll)}" for poll in source["polls"][:_MOST_POLLS])
            if (more := len(source["polls"]) - _MOST_POLLS) > 0:
                yield f"    And {more:,} more, which --json lists."
        yield "Watches"
        for name, watch in report["watches"].items():
            yield f"  {name} ({watch['judge']}): {_watch(watch)}"
            if (backlog := watch["backlog"]).since:
                waiting = f"{plural(backlog.waiting, 'change')} waiting since {self.time(backlog.since)}"
                yield f"    {waiting}. {backlog.outlook}"
            yield from (f"    {line}" for line in gate_lines(watch["gate"]))
            if stop := watch["stopped"]:
                yield f"    Stopped {self.time(stop['since'])}. {stop['reason']}"
        if report["destinations"]:
            yield "Destinations"
        for name, states in report["destinations"].items():
            yield f"  {name}: {counts_text(states, *states) or 'nothing sent yet'}"
        if report["briefings"]:
            yield "Briefings"
        yield from (f"  {name}: next {self.time(each['next_at'])}" for name, each in report["briefings"].items())
        yield from (budget["message"] for budget in report["budgets"])
        yield from board_lines(report["boards"], self.time)
        if report["workflows"]:
            yield "Workflows"
        for name, runs in report["workflows"].items():
            yield f"  {name}: {counts_text(runs, *runs) or 'no run yet'}"
        for key, until in report["resting"].items():
            yield f"Resting: {key}, until {self.time(until)}"
        for section, names in report["parked"].items():
            if names:
                yield f"Parked {section}, no longer in the config and with their data kept: {', '.join(names)}"
        yield from _warning_lines(report)
        yield from (f"\n{notice}" for notice in report["notices"])
        yield from problem_lines(report["problems"]) if report["problems"] else [f"\n{_without_problems(report)}"]

    def alert(self, alert: AlertReport) -> Iterator[str]:
        verdict = alert["verdict"]
        is_unsure = verdict["should_notify"] is None
        weight = f"{verdict['confidence']:.0%} likely" if is_unsure else verdict["urgency"]
        yield f"{self.time(alert['matched_at'])}  {alert['watch']}  [{weight}]  {alert['label']}"
        version = f", version {alert['version']}" * is_unsure
        yield f"  {alert['object']['id']}{version}, {alert['change']}: {one_line(verdict['reason'])}"
        yield from (f"  {line}" for line in _criteria(alert["criteria"]))
        if "extracted" in verdict:
            yield f"  {_extracted(verdict)}"
        if alert["object"]["url"] not in ("", alert["object"]["id"]):
            yield f"  {alert['object']['url']}"
        for delivery in alert["deliveries"]:
            yield f"  {_delivery(delivery, delivery['id'][:12])}"

    def story(self, story: ItemStory | TaskStory) -> Iterator[str]:
        if "board" in story:
            yield from task_lines(story, self.time)
            return
        yield f"{story['id']}: {story['label']}"
        yield f"From {story['source']} {story['scope']}".rstrip()
        yield self._poll(story["poll"] | {"scope": "Its poll"})
        yield from (noise["message"] for noise in story["noise"])
        item = shlex.quote(f"{story['source']}:{story['id']}")
        if 0 < len(versions := story["versions"]) <= story["latest_version"] - story["first_version"]:
            yield (
                f"These are versions {versions[0]['version']} to {versions[-1]['version']} of "
                f"{story['latest_version']}. For others: vedette explain {item} --version NUMBER"
            )
        for version in versions:
            seen = f"seen {self.time(version['seen_at'])} ({version['poll_reason']})"
            yield f"\nVersion {version['version']}, {version['change']}, {seen}"
            if version["erased_note"]:
                yield f"  {version['erased_note']}"
            lines = first_lines(version["headed_diff"], _MOST_DIFF_LINES)
            yield from (f"    {line}" for line in lines)
            if lines != version["headed_diff"].splitlines():
                yield f"  Whole change: vedette show {item} --at v{version['version']} --against previous"
            for name, evaluation in version["watches"].items():
                if "why" in evaluation:
                    yield f"  {name}: not evaluated. {evaluation['why']}"
                else:
                    yield f"  {name}: {_outcome(evaluation)}"
                    yield from (f"    {line}" for line in self._evaluation(evaluation))
            yield from (f"  {label['watch']}: {self.label(label)}" for label in version["marks"])
        for run in story["runs"]:
            yield from ["", *run_lines(run, self.time)]
        for name, gate in story["gates"].items():
            yield from [f"\n{name} now:", *(f"  {line}" for line in gate_lines(gate))]
        if story["forgotten_at"]:
            yield f"\nForgotten {self.time(story['forgotten_at'])}. Its changes are ignored until `forget --lift`."
        if story["missing_since"]:
            yield f"\nMissing since {self.time(story['missing_since'])}. Another such listing deletes it."

    def label(self, label: LabelReport) -> str:
        said = f"marked {label['mark']} by {label['marked_by']}, {self.time(label['marked_at'])}"
        note = f": {one_line(label['note'])}" if label["note"] else ""
        return said + ", and made an example" * bool(label["example"]) + note

    def _evaluation(self, evaluation: EvaluationReport) -> Iterator[str]:
        if criteria := evaluation["criteria"]:
            yield from _criteria(criteria)
        elif evaluation["condition_version"]:
            yield "The watch has been edited since, and its rule and condition at that time were not recorded."
        yield from passage_lines(evaluation["gate"])
        yield from map(_call, evaluation["calls"])
        if verdict := evaluation["verdict"]:
            yield f"Reason: {one_line(verdict['reason'])}"
            number = "likelihood" if verdict["should_notify"] is None else "confidence"
            yield f"Urgency {verdict['urgency']}, {number} {verdict['confidence']:.2f}"
            if "extracted" in verdict:
                yield _extracted(verdict)
            if verdict["evidence"]:
                yield f"Evidence: “{verdict['evidence']}”"
        if evaluation["skip_reason"]:
            yield evaluation["skip_reason"]
        if evaluation["status"] == "pending" and not evaluation["next_try_at"]:
            yield "The watch has stopped. `vedette resume` lets it judge this."
        if evaluation["status"] == "unsure":
            yield "`vedette feedback` with --match or --no-match decides it."
        if evaluation["waits_for_budget"]:
            yield "It waits for a budget that is used up. `vedette status` shows which."
        if evaluation["unread_parts"]:
            yield f"Only partly read: {plural(evaluation['unread_parts'], 'part')} lay past the limit, `max_parts`."
        if evaluation["error"]:
            yield evaluation["error"]
        if evaluation["next_try_at"]:
            yield f"Due {self.time(evaluation['next_try_at'])}"
        for delivery in evaluation["deliveries"]:
            yield _delivery(delivery, delivery["id"])
            yield from attempt_lines(delivery["attempts"], self.time)
        for destination in evaluation["left_out_by_urgency"]:
            yield f"Not to {destination}, whose `urgency:` leaves it out"

    def _poll(self, poll: PollReport) -> str:
        last = f"last polled {self.time(poll['last_run_at'])}" if poll["last_run_at"] else "not polled yet"
        idle = {"active": "waiting for an event", "paused": f"paused. {poll['stop_reason']}"}.get(
            poll["status"], poll["status"]
        )
        due = f"next {self.time(poll['next_run_at'])} ({poll['next_run_reason']})" if poll["next_run_at"] else idle
        missed = f"; {plural(poll['missed_events'], 'change')} that no webhook announced" * bool(poll["missed_events"])
        return f"{poll['scope']}: {last}, {due}{missed}".removeprefix(": ")

    def time(self, moment: datetime) -> str:
        return f"{moment.astimezone(ZoneInfo(self.timezone)):%Y-%m-%d %H:%M:%S %Z}"


def _outcome(evaluation: EvaluationReport) -> str:
    is_dismissed = (evaluation["status"], evaluation["stage"]) == ("unmatched", "person")
    return "no alert: the judge was unsure, and a person said no" if is_dismissed else OUTCOMES[evaluation["status"]]


def _without_problems(report: Status) -> str:
    backlogs = (watch["backlog"] for watch in report["watches"].values())
    waiting = sum(backlog.waiting for backlog in backlogs if not backlog.is_stopped)
    if waiting:
        return f"{plural(waiting, 'change')} still to be judged. None is late."
    is_unsure = any(watch["unsure"] for watch in report["watches"].values())
    return "Nothing is stuck, but a match may be among the unsure changes." if is_unsure else "All is well."


def _watch(watch: WatchReport) -> str:
    line = plural(watch["changes"], "change")
    shown = ("filtered", "unmatched", "unsure", "matched", "repeated", "skipped", "unjudged", "held", "partly_read")
    if counts := counts_text(watch | {"unjudged": watch["unjudged"] - watch["held"]}, *shown):
        line += f" ({counts})"
    if watch["calls"]:
        line += f"; {plural(watch['calls'], 'call')}, {cost_text(watch['cost_usd'])}"
    if watch["cost_usd"] is not None and watch["calls_of_unknown_cost"]:
        line += f" and {watch['calls_of_unknown_cost']:,} of unknown cost"
    return line


def _criteria(criteria: Criteria | None) -> list[str]:
    parts = asdict(criteria) if criteria else {}
    return [f"{name.capitalize()}: {one_line(text)}" for name, text in parts.items() if text]


def _extracted(verdict: VerdictReport) -> str:
    values = (f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in verdict["extracted"].items())
    return f"Extracted: {', '.join(values)}"


def _delivery(delivery: SendReport, shown_id: str) -> str:
    summed_up = f", in a {delivery['kind']}" * (delivery["kind"] in ("summary", "briefing"))
    return f"To {delivery['destination']}: {delivery['state']}{summed_up} (id {shown_id})"


def _call(call: JudgeCall) -> str:
    asked = f"Asked {call['model']} with the prompt {call['prompt_version']}"
    if call["reused"]:
        return f"{asked}: an earlier answer was reused, for free"
    if call["latency_ms"] is None:
        return f"{asked}: no reply is recorded"
    tokens = f"{call['input_tokens']:,} + {call['output_tokens']:,} tokens, " if call["input_tokens"] else ""
    return f"{asked}: {call['status']}, {tokens}{cost_text(call['cost_usd'])}, {call['latency_ms']:,} ms"


def cost_text(usd: float | None) -> str:
    return "cost unknown" if usd is None else f"${usd:.6f}" if 0 < usd < 0.01 else f"${usd:,.2f}"
