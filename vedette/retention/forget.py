"""`forget`: one transaction takes an object's or a source's content out of every table."""

import shutil
from datetime import datetime

import sqlalchemy as sa

from vedette.briefings.counts import without_values
from vedette.config.edit import save_config, with_example
from vedette.config.load import load_config
from vedette.config.values import suggest
from vedette.core.domain import UNDECIDED, RunStatus, StopCause
from vedette.core.errors import UsageError, VedetteError
from vedette.db import activity
from vedette.db.contents import erase_contents
from vedette.db.database import advisory_lock
from vedette.db.erased import Erased
from vedette.db.items import items_of
from vedette.db.leases import RELEASED, Condition, is_leased
from vedette.db.project import Project
from vedette.db.tables import (
    actions,
    agent_notes,
    backfills,
    edition_items,
    editions,
    evaluations,
    events,
    feedback,
    gate_examples,
    idempotency_keys,
    incidents,
    llm_calls,
    object_versions,
    objects,
    poll_runs,
    polls,
    stops,
    workflow_runs,
)
from vedette.evaluators.evaluations import skip_unjudged, skip_unsure
from vedette.feedback.labels import STANDS
from vedette.ledger.actions import IS_SETTLED
from vedette.mirror.search import find_objects
from vedette.retention.erasure import blank_runs, replaced
from vedette.retention.payloads import forget_payloads
from vedette.retention.traces import Traces, among
from vedette.sources.browser.memory import forget_hosts
from vedette.workflows.runs import cancel_run

_GONE = Erased.FORGOTTEN
_NO = {"should_notify": False, "urgency": "low", "reason": _GONE.label, "confidence": 1.0, "evidence": None}


def find_traces(project: Project, wanted: str | None, source: str | None) -> tuple[Traces, str]:
    """With its name for a person. A source that has left the config can be named too."""
    with project.database.read() as connection:
        if wanted is None:
            known: list[str] = sorted(connection.scalars(sa.select(polls.c.source).distinct()))
            if source is None or source not in known:
                raise UsageError(f"There is no source `{source}`. {suggest(source or '', known)}")
            return Traces(project.config, source), f"all of the source {source}"
        found = find_objects(connection, wanted, source)
        items = items_of(connection, found)
    names = [f"{row.source}:{item.id} ({item.label})" for row, item in zip(found, items, strict=True)]
    if len(found) > 1:
        raise UsageError("\n  ".join([f"`{wanted}` fits several objects. Name one by its id or address:", *names]))
    return Traces(project.config, found[0].source, found[0].id), names[0]


def survey(project: Project, traces: Traces) -> dict[str, dict[str, int]]:
    """How much would be erased, how much work would be given up, and what has to be left."""
    parts: dict[str, dict[str, tuple[sa.Table, Condition]]] = {
        "erased": {
            "objects": (objects, traces.objects),
            "versions": (object_versions, traces.versions),
            "evaluations": (evaluations, traces.evaluations),
            "model_calls": (llm_calls, traces.calls | traces.quoting_calls),
            "messages": (actions, traces.carriers | traces.effects),
            "briefing_entries": (edition_items, traces.edition_items),
            "marks": (feedback, traces.labels),
            "examples_in_the_config": (feedback, traces.labels & STANDS & feedback.c.example.is_not(None)),
            "gate_examples": (gate_examples, traces.gate_examples),
            "workflow_runs": (workflow_runs, traces.runs),
            "agent_runs_that_could_read_it": (workflow_runs, traces.ended_reading_runs),
            "agent_notes": (agent_notes, traces.notes),
            "events": (events, _events(traces)),
        },
        "given_up": {
            "unjudged_changes": (evaluations, traces.evaluations & evaluations.c.status.in_(UNDECIDED)),
            "unsent_alerts": (actions, traces.carriers & ~IS_SETTLED & (actions.c.kind == "alert")),
            "unfinished_runs": (workflow_runs, traces.runs & workflow_runs.c.ended_at.is_(None)),
        },
        "left": {
            "unfinished_agent_runs": (workflow_runs, traces.reading_runs & ~traces.ended_reading_runs),
            "waiting_events": (events, _with_payload(traces) & ~_events(traces)),
        },
    }
    with project.database.read() as connection:
        return {
            part: {
                name: connection.execute(sa.select(sa.func.count()).select_from(table).where(which)).scalar_one()
                for name, (table, which) in rows.items()
            }
            for part, rows in parts.items()
        }


def erase(connection: sa.Connection, project: Project, traces: Traces) -> None:
    """The objects' ids and hashes stay, by which the mirror keeps them out from now on."""
    now = project.now()
    advisory_lock(connection, "retention")
    _forget_polls(connection, traces, now)
    # What a site keeps in a browser may hold its content.
    forget_hosts(project.file.state_folder, connection.scalars(sa.select(polls.c.host).where(traces.polls).distinct()))
    _stop_work(connection, traces, now)
    shutil.rmtree(project.file.imports_folder, ignore_errors=True)  # an interrupted import has copies, and starts again
    blanking = objects.update().where(traces.objects)
    connection.execute(blanking.values(**_GONE.of_object, missing_since=None, forgotten_at=now))
    erase_contents(connection, traces.versions, _GONE)
    _forget_calls(connection, traces)
    _forget_verdicts(connection, traces)
    forget_payloads(connection, traces, now)
    connection.execute(agent_notes.delete().where(traces.notes))
    # Any stored answer of the API may quote it, and none can be looked into.
    connection.execute(
        idempotency_keys.update().where(idempotency_keys.c.answer.is_not(None)).values(answer=None, held_until=now)
    )
    blank_runs(connection, traces.runs | traces.ended_reading_runs, _GONE)
    activity.mark_marts_stale(connection, now)
    _forget_labels(connection, project, traces)


def readmit(connection: sa.Connection, traces: Traces) -> int:
    """Lets forgotten objects in again. With no recipe, the next listing stores them as a silent rehash."""
    connection.execute(polls.update().where(traces.polls).values(recipe=None, **RELEASED))
    lifting = objects.update().where(traces.objects, objects.c.forgotten_at.is_not(None))
    return connection.execute(lifting.values(forgotten_at=None, written_hash=None, recipe="", content_hash="")).rowcount


def _forget_polls(connection: sa.Connection, traces: Traces, now: datetime) -> None:
    """Errors and warnings quote rows. A poll under way loses its lease, or it could store what it has read."""
    blanked = {"warnings": None, **replaced(_GONE, polls.c.last_error), **RELEASED}
    connection.execute(polls.update().where(traces.polls).values(blanked))
    failed = among(poll_runs.c.poll_id, polls.c.id, traces.polls) & poll_runs.c.error.is_not(None)
    connection.execute(poll_runs.update().where(failed).values(error=_GONE.label))
    handled_at = sa.func.coalesce(events.c.handled_at, sa.literal(now, events.c.handled_at.type))
    connection.execute(events.update().where(_events(traces)).values(payload=None, error=None, handled_at=handled_at))
    connection.execute(incidents.update().values(message=""))  # its notice has a copy


def _with_payload(traces: Traces) -> Condition:
    return among(events.c.poll_id, polls.c.id, traces.polls) & events.c.payload.is_not(None)


def _events(traces: Traces) -> Condition:
    """Nothing says which object an event is about. One that waits may bring others, and is blanked once handled."""
    return _with_payload(traces) & (sa.true() if traces.object_id is None else events.c.handled_at.is_not(None))


def _stop_work(connection: sa.Connection, traces: Traces, now: datetime) -> None:
    skip_unjudged(connection, traces.evaluations, _GONE.label, now)
    skip_unsure(connection, traces.evaluations, _GONE.label)
    failed = workflow_runs.update().where(traces.runs, workflow_runs.c.status == RunStatus.FAILED)
    connection.execute(failed.values(ended_at=None))
    unended = sa.select(workflow_runs.c.id).where(traces.runs, workflow_runs.c.ended_at.is_(None))
    for run in connection.execute(unended).all():
        cancel_run(connection, run.id, _GONE.label, now)
    # A reply is recorded even without a lease, so these cannot be fenced off.
    is_out = sa.exists().where(traces.carriers | traces.effects, is_leased(actions, now))
    if connection.scalar(sa.select(is_out | sa.exists().where(is_leased(editions, now)))):
        raise VedetteError("A message or a briefing is on its way, so nothing was forgotten. Try again in a moment.")


def _forget_calls(connection: sa.Connection, traces: Traces) -> None:
    """A "no" needs no words, so it still answers its question. Any other answer is of no use without them."""
    quoting = llm_calls.update().where(traces.quoting_calls, llm_calls.c.erased.is_(None))
    connection.execute(quoting.values(messages=[], erased=Erased.EXPIRED))
    own = llm_calls.update().where(traces.calls)
    said = llm_calls.c.verdict["should_notify"].as_boolean()
    connection.execute(own.where(said.is_not(False)).values(question_hash=""))
    answered = own.where(llm_calls.c.verdict.is_not(None))
    for should_notify in (False, True, None):
        wordless = _NO | {"should_notify": should_notify}
        connection.execute(answered.where(said.is_(should_notify)).values(verdict=wordless))
    connection.execute(own.values(messages=[], output=None, erased=_GONE, **replaced(_GONE, llm_calls.c.error)))


def _forget_verdicts(connection: sa.Connection, traces: Traces) -> None:
    words = {"evidence": None, "extracted": None, **replaced(_GONE, evaluations.c.reason, evaluations.c.last_error)}
    connection.execute(evaluations.update().where(traces.evaluations).values(words))
    connection.execute(gate_examples.delete().where(traces.gate_examples))
    by_rule = (stops.c.cause == StopCause.WHEN) & among(
        stops.c.last_evaluation_id, evaluations.c.id, traces.evaluations
    )
    connection.execute(stops.update().where(by_rule).values(reason=f"`stop.when` held for {_GONE.label}."))
    told = editions.update().where(among(editions.c.id, edition_items.c.edition_id, traces.edition_items))
    connection.execute(told.values(replaced(_GONE, editions.c.model_error)))
    story = sa.tuple_(edition_items.c.edition_id, edition_items.c.story)
    stories = sa.select(*story.clauses).where(traces.edition_items).correlate(None)
    connection.execute(edition_items.update().where(story.in_(stories)).values(story=None, statement=None))
    for edition in connection.execute(editions.select().where(traces.counting_editions)).all():
        connection.execute(editions.update().filter_by(id=edition.id).values(without_values(edition.counts)))


def _forget_labels(connection: sa.Connection, project: Project, traces: Traces) -> None:
    """Last, because it may edit the config file."""
    for backfill in connection.execute(backfills.select().where(traces.proposals)).all():
        brief = backfill.brief | {"condition": _GONE.label, "examples": {"match": [], "ignore": []}}
        ended = {"request_digest": "", "cancelled_at": project.now()}
        connection.execute(backfills.update().filter_by(id=backfill.id).values(brief=brief, **ended))
    labels = connection.execute(feedback.select().where(traces.labels, feedback.c.example.is_not(None))).all()
    connection.execute(feedback.update().where(traces.labels).values(excerpt="", example=None, note=None))
    if not labels:
        return
    quoted = {label.example for label in labels}
    for backfill in connection.execute(backfills.select().where(backfills.c.brief.is_not(None))).all():
        examples = {kind: [x for x in texts if x not in quoted] for kind, texts in backfill.brief["examples"].items()}
        brief = backfill.brief | {"examples": examples}
        connection.execute(backfills.update().filter_by(id=backfill.id).values(brief=brief))
    file = before = load_config(project.file.path)
    for label in labels:
        if label.undone_at is None and label.watch in file.config.watches:
            file = with_example(file, label.watch, label.example, should_notify=label.should_notify, is_wanted=False)
    if file is not before:
        save_config(file)
