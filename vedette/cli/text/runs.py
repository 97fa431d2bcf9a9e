"""Runs, approvals and boards' tasks as lines for a terminal."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from typing import TYPE_CHECKING

from vedette.core.domain import SHORT_ID, ClaimOutcome, Decision
from vedette.core.text import clean_text, one_line

if TYPE_CHECKING:
    from vedette.boards.report import BoardReport, TaskStory
    from vedette.ledger.report import AttemptReport
    from vedette.workflows.agent.report import TurnReport
    from vedette.workflows.report import ApprovalReport, RunReport, RunStory, StepReport

Time = Callable[[datetime], str]


def counts_text(counts: Mapping[str, object], *names: str) -> str:
    return ", ".join(f"{counts[name]:,} {name.replace('_', ' ')}" for name in names if counts[name])


def run_line(run: RunReport, time: Time) -> str:
    where = f" at {run['step']}" if run["step"] else ""
    line = (
        f"{run['id'][:SHORT_ID]}  {time(run['created_at'])}  {run['workflow']}  {run['status']}{where}  {run['label']}"
    )
    why = " ".join(dict.fromkeys(filter(None, [run["reason"], run["error"]])))
    due = f" Due {time(run['next_try_at'])}." if run["next_try_at"] else ""
    return f"{line}\n  {why}{due}" if why else line


def run_lines(story: RunStory, time: Time) -> Iterator[str]:
    yield f"Run {run_line(story, time)}"
    for step in story["steps"]:
        yield f"  {step['name']}: {step['status']}"
        yield from (f"    {line}" for line in _step(step, time))


def approval_lines(approval: ApprovalReport, time: Time) -> Iterator[str]:
    from vedette.workflows.approvals import request_lines

    yield f"{approval['id'][:SHORT_ID]}  {time(approval['requested_at'])}  {approval['workflow']}  {approval['label']}"
    yield from (f"  {line}" for line in request_lines(dict(approval)))
    if approval["expires_at"]:
        yield f"  Undecided at {time(approval['expires_at'])}, it counts as `{approval['on_timeout']}`."


def attempt_lines(attempts: list[AttemptReport], time: Time) -> Iterator[str]:
    return (f"  {time(each['started_at'])}: {each['detail'] or 'No result was recorded.'}" for each in attempts)


def _step(step: StepReport, time: Time) -> Iterator[str]:
    for call in step["calls"]:
        cost = "cost unknown" if call["cost_usd"] is None else f"${call['cost_usd']:.6f}"
        outcome = "no reply is recorded" if call["status"] == "started" else f"{call['status']}, {cost}"
        yield f"Asked {call['model']}: {outcome}. {call['error'] or ''}".rstrip()
    for turn in step["turns"]:
        yield from _turn(turn)
    for approval in step["approvals"]:
        yield f"Approval {approval['id'][:SHORT_ID]}: {_decision(approval, time)}"
    for effect in step["effects"]:
        what = f"To {effect['destination']}" if effect["destination"] else f"Effect {effect['step']}"
        yield f"{what}: {effect['state']} (id {effect['id']})"
        yield from attempt_lines(effect["attempts"], time)
        if effect["receipt"] and effect["receipt"] not in [attempt["detail"] for attempt in effect["attempts"]]:
            yield f"  {effect['receipt']}"
    if isinstance(step["result"], dict) and (text := step["result"].get("text")):
        yield f"Result: {one_line(clean_text(str(text)), 200)}"


def _turn(turn: TurnReport) -> Iterator[str]:
    def short(value: object) -> str:
        return one_line(clean_text(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)), 200)

    yield f"Turn {turn['turn']}: {short(turn['text'])}".rstrip()
    for call in turn["calls"]:
        yield f"  {short(call['tool'])} {short(call['arguments'])}"
        yield f"    {call['outcome']}: {short(call['result'])}" if call["outcome"] else "    It has not ended."
    if turn["summary"]:
        yield f"  The turns before this one were summarised: {short(turn['summary'])}"


def _decision(approval: ApprovalReport, time: Time) -> str:
    if approval["decision"] in (None, Decision.WITHDRAWN) or not approval["decided_at"]:
        return str(approval["decision"] or "undecided")
    edited = ", with an edited value" * (approval["edited_value"] is not None)
    who = f"{approval['decision']} by {approval['decided_by'] or 'its timeout'}, {time(approval['decided_at'])}"
    return f"{who}{edited}. {one_line(approval['comment'] or '')}".rstrip()


def board_lines(boards: dict[str, BoardReport], time: Time) -> Iterator[str]:
    if boards:
        yield "Boards"
    for name, board in boards.items():
        said = (
            counts_text({**board, "in_progress": len(board["in_progress"])}, "in_progress", *ClaimOutcome)
            or "no task yet"
        )
        yield f"  {name}: {said}; " + (f"listed {time(board['listed_at'])}" if board["listed_at"] else "not listed yet")
        for task in board["in_progress"]:
            run = f", run {task['run'][:SHORT_ID]} {task['run_status']}" if task["run"] and task["run_status"] else ""
            yield f"    {task['label']}: since {time(task['claimed_at'])}{run}"


def task_lines(story: TaskStory, time: Time) -> Iterator[str]:
    yield f"{story['id']}: {story['label']}"
    yield f"A task of the board {story['board']}\n"
    for claim in story["claims"]:
        who = f" by {claim['claimed_by']}" if claim["claimed_by"] else ""
        run = f", run {claim['run'][:SHORT_ID]}" if claim["run"] else ""
        outcome = f"{claim['outcome']} {time(claim['ended_at'])}" if claim["ended_at"] else claim["state"]
        yield f"Claim {claim['id']}, {time(claim['claimed_at'])}{who}{run}: {outcome}"
        yield from (f"  {line}" for line in dict.fromkeys([claim["reason"], claim["error"]]) if line)
        if claim["retry_at"]:
            yield f"  Not taken again before {time(claim['retry_at'])}"
    for each in story["runs"]:
        yield from ["", *run_lines(each, time)]
