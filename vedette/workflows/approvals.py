"""Asks a person, and holds no worker until the answer comes."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from typing import Any

import orjson
import sqlalchemy as sa

from vedette.core.clock import stamp
from vedette.core.domain import SHORT_ID, Decision
from vedette.core.errors import UsageError
from vedette.core.text import digest, spelt_out
from vedette.db.tables import Row, approvals
from vedette.workflows.context import Context
from vedette.workflows.effects import queue_messages
from vedette.workflows.runs import withdraw_approvals
from vedette.workflows.signals import Paused

TIMEOUT_DECISIONS = {"approve": Decision.APPROVED, "reject": Decision.REJECTED}
_LARGEST_VALUE = 1_000_000
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


@dataclass(frozen=True)
class Request:
    question: str
    value: Any = None  # what the person may edit
    # For each step that a yes lets happen: `step`, `type` and its filled-in `input`, or a `note` in place of that.
    will_do: list[dict[str, Any]] = field(default_factory=list)


def ask_approval(
    context: Context,
    proposed: Any,
    request_for: Callable[[Any], Request],
    *,
    timeout: timedelta | None = None,
    on_timeout: str = "reject",
    notify: Sequence[str] = (),
) -> dict[str, Any]:
    """The decision about this very request: `approved`, `value`, `comment`, `by` and `at`. Pauses until then.

    `request_for` gives the request about a value: the proposed one, or an edit of it that is offered again.
    """
    run, now = context.run, context.project.now()
    shown = run.shown(asdict(request_for(proposed)))
    key = digest([run.row.key, context.path, shown])[:32]
    context.has_record = True
    with run.write() as connection:
        approval = connection.execute(approvals.select().where(approvals.c.key == key)).first()
        if approval is None or approval.decision == Decision.WITHDRAWN:
            withdraw_approvals(connection, run.row.id, now)
            if edit := _earlier_edit(connection, context, shown["value"]):
                draft = {"edited_by": edit.decided_by, "draft": shown["value"]}
                shown = run.shown(asdict(request_for(edit.edited_value))) | draft
            asked = {"requested_at": now, "expires_at": timeout and now + timeout, "on_timeout": on_timeout}
            writing = (
                approvals.update().where(approvals.c.key == key).values(decision=None, decided_at=None)
                if approval
                else approvals.insert().values(key=key, run_id=run.row.id, step=context.path)
            )
            approval = connection.execute(writing.values(request=shown, **asked).returning(approvals)).one()
            queue_messages(connection, context.part(key[:SHORT_ID]), notify, _message(approval, run.row))
        approval = time_out(connection, approval, now)
        if approval.decision:
            run.checkpoint(connection, "after an approval")
            return answer_of(approval)
        run.put_down(connection, f"It waits for the approval {key[:SHORT_ID]}.", approval.expires_at)
    run.count(waiting=1)
    raise Paused


def _earlier_edit(connection: sa.Connection, context: Context, proposed: Any) -> Row | None:
    """The latest request of this step that was approved with an edit, unless a restart has written another draft."""
    own = approvals.select().filter_by(run_id=context.run.row.id, step=context.path, decision=Decision.APPROVED)
    edit = connection.execute(own.where(approvals.c.edited_value.is_not(None)).order_by(approvals.c.id.desc())).first()
    if edit is None:
        return None
    draft = edit.request.get("draft", edit.request["value"])
    return edit if draft == proposed or (type(draft) is type(proposed) and not context.run.row.restarts) else None


def time_out(connection: sa.Connection, approval: Row, now: datetime) -> Row:
    """The approval, decided by its timeout if that came first. The caller has locked the run."""
    if approval.decision or not approval.expires_at or approval.expires_at > now:
        return approval
    outcome = {"decision": TIMEOUT_DECISIONS[approval.on_timeout], "decided_at": approval.expires_at}
    deciding = approvals.update().where(approvals.c.id == approval.id).values(outcome)
    return connection.execute(deciding.returning(approvals)).one()


def answer_of(approval: Row) -> dict[str, Any]:
    return {
        "approved": approval.decision == Decision.APPROVED,
        "value": approval.request["value"] if approval.edited_value is None else approval.edited_value,
        "comment": approval.comment or "",
        "by": approval.decided_by,
        "at": stamp(approval.decided_at),
    }


def rejection_of(answer: dict[str, Any]) -> str:
    said = f"Rejected by {answer['by']}." if answer["by"] else "Nobody approved it in time."
    return f"{said} {answer['comment']}".strip()


def request_lines(request: dict[str, Any]) -> Iterator[str]:
    yield from _written(request["question"]).splitlines()
    if request["value"] is not None:
        yield f"The value, as {request['edited_by']} edited it earlier:" if "draft" in request else "The value:"
        yield from _quoted(request["value"])
    if "draft" in request:
        yield "Without that edit:"
        yield from _quoted(request["draft"])
    for each in request["will_do"]:
        yield f"Then {each['step']} ({each['type']}): {each.get('note', '')}".rstrip()
        for name, value in each.get("input", {}).items():
            if value not in (None, "", {}):
                first, *more = _written(value).splitlines()
                yield from (
                    [f"  {name}:", *(f"  | {line}" for line in [first, *more])] if more else [f"  {name}: {first}"]
                )


def _quoted(value: Any) -> list[str]:
    return [f"  | {line}" for line in _written(value).splitlines()]


def _written(value: Any) -> str:
    return spelt_out(value if isinstance(value, str) else orjson.dumps(value).decode())


def _message(approval: Row, run: Row) -> dict[str, str]:
    short_id = approval.key[:SHORT_ID]
    # The commands come first, because a chat cuts a long message short.
    lines = [f"Decide with `vedette approve {short_id}` or `vedette reject {short_id}`."]
    if approval.expires_at:
        lines.append(f"Undecided, it is {TIMEOUT_DECISIONS[approval.on_timeout]} at {stamp(approval.expires_at)}.")
    text = "\n".join([*lines, *request_lines(approval.request)])
    return {"subject": f"[{run.workflow}] To approve: {run.label}", "text": text, "approval": approval.key}


def editable(value: Any) -> str:
    return value if isinstance(value, str) else orjson.dumps(value, option=orjson.OPT_INDENT_2).decode()


def read_edit(proposed: Any, text: str) -> Any:
    """The value exactly as a person edited it, or None if unchanged. `text` is JSON unless the proposed one is text."""
    if proposed is None:
        raise UsageError("This request has no value to edit. Decide without one, or reject it with a comment.")
    if len(text) > _LARGEST_VALUE:
        raise UsageError("The value is over the limit of 1,000,000 characters. Shorten it.")
    draft = editable(proposed)
    text = _as_in_a_form(_with_characters(text, draft))
    if text == _as_in_a_form(draft):
        return None
    if not any(character.isprintable() for character in "".join(text.split())):
        raise UsageError("The edited value is empty. Give a value, or reject the request.")
    if isinstance(proposed, str):
        return text
    try:
        edited = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise UsageError(f"The proposed value is not text, so write the edited one as JSON ({error}).") from None
    if edited is None:
        raise UsageError("The edited value is null. Give a value, or reject the request.")
    return edited


def _with_characters(text: str, draft: str) -> str:
    """A request spells out what would not show, and people copy the draft from there."""
    for character in set(draft):
        if (escape := spelt_out(character)) not in draft:
            text = text.replace(escape, character)
    return text


def _as_in_a_form(text: str) -> str:
    """A browser sends each line's end as CRLF, whatever it was given."""
    return _UNSTORABLE.sub("", re.sub("\r\n?", "\n", text))
