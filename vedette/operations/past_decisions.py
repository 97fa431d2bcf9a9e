"""What people decided lately, each with the thing that it was about, as that is named now."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

import sqlalchemy as sa

from vedette.core.domain import Item
from vedette.db.project import Project
from vedette.db.tables import (
    action_items,
    actions,
    approvals,
    backfills,
    evaluations,
    objects,
    workflow_effects,
    workflow_runs,
)
from vedette.operations import audit_log
from vedette.operations.audit_log import About

Kind = Literal["item", "trial", "edition", "watches", "destinations", "briefings"]


@dataclass(frozen=True)
class Subject:
    kind: Kind
    key: int | str  # a row's number, or an entry's name
    label: str = ""  # an item's. It is a source's text
    version: int | None = None


@dataclass(frozen=True)
class PastDecision:
    summary: str
    made_by: str
    made_at: datetime
    question: object = None  # an approval's
    subject: Subject | None = None  # unless it has gone since


def past_decisions(connection: sa.Connection, project: Project, limit: int) -> list[PastDecision]:
    found = []
    for row in audit_log.latest(connection, limit):
        made = PastDecision(row.summary, row.made_by, row.made_at)
        # A member's names and numbers of versions are their own, so they would lead an admin astray.
        about: About = row.about if row.about and row.member == project.config.member else About()
        if "approval" in about:
            asked = connection.scalar(sa.select(approvals.c.request).filter_by(id=about["approval"]))
            made = replace(made, question=asked and asked.get("question"))
        if subject := _subject(connection, project, about):  # its label says more than its number
            made = replace(made, subject=subject, summary=re.sub(r" of item \w+", "", made.summary))
        found.append(made)
    return found


def _subject(connection: sa.Connection, project: Project, about: About) -> Subject | None:
    for section in ("watches", "destinations", "briefings"):
        if (name := about.get(section)) and name in list(getattr(project.config, section)):
            return Subject(section, str(name))
    if "trial" in about:
        is_there = connection.scalar(sa.select(backfills.c.id).filter_by(id=about["trial"]))
        return Subject("trial", about["trial"]) if is_there else None
    if "send" in about:
        return _of_send(connection, about["send"])
    if "run" in about:
        return _of_run(connection, about["run"])
    return _item(connection, about["item"], about.get("version")) if "item" in about else None


def _of_send(connection: sa.Connection, key: str) -> Subject | None:
    send = connection.execute(sa.select(actions.c.id, actions.c.edition_id).filter_by(dedupe_key=key)).first()
    if send is None:
        return None
    if send.edition_id:
        return Subject("edition", send.edition_id)
    carried = sa.select(evaluations.c.object_id, evaluations.c.version).join_from(action_items, evaluations)
    if alert := connection.execute(carried.where(action_items.c.action_id == send.id).limit(1)).first():
        return _item(connection, alert.object_id, alert.version)
    run_id = connection.scalar(sa.select(workflow_effects.c.run_id).filter_by(action_id=send.id))
    return _of_run(connection, run_id) if run_id else None


def _of_run(connection: sa.Connection, run_id: int) -> Subject | None:
    started_by = sa.select(workflow_runs.c.object_id, evaluations.c.version).select_from(workflow_runs)
    started_by = started_by.outerjoin(evaluations, evaluations.c.id == workflow_runs.c.evaluation_id)
    run = connection.execute(started_by.where(workflow_runs.c.id == run_id)).first()
    return _item(connection, run.object_id, run.version) if run and run.object_id else None


def _item(connection: sa.Connection, object_id: int, version: int | None) -> Subject | None:
    row = connection.execute(sa.select(objects.c.external_id, objects.c.title).filter_by(id=object_id)).first()
    return Subject("item", object_id, Item(row.external_id, row.title).label, version) if row else None
