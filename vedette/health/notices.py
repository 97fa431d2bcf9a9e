"""The notices stage: people hear once that something is broken, and once that it has recovered.

The operator hears of everything. Without one, each chat or mail destination hears about its own watches.
So do those of members, whatever the config says.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass, replace

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.clock import stamp
from vedette.core.domain import OPERATOR, ActionKind, Role, Stage
from vedette.core.names import MEMBERS, full_name, is_members, short_name
from vedette.core.problem import ALARM, CONFIG, HELD, MARTS, OVERALL_BUDGET, Problem, without_commands
from vedette.db.database import advisory_lock
from vedette.db.project import Project
from vedette.db.tables import Row, incidents, stops
from vedette.health.member_notices import members_with_news, note_signs
from vedette.health.problems import concerns, problems_in
from vedette.ledger.intents import queue_action
from vedette.ledger.stage import send_notices
from vedette.queues.worker_pool import DrainOptions, DrainResult
from vedette.stops.state import label_of
from vedette.users.views import view_of

_OPEN = incidents.select().where(incidents.c.closed_at.is_(None))
_UNTOLD = stops.c.told_at.is_(None)
# The other kinds are phases of one failure.
_OWN_INCIDENT = (ALARM, HELD, "budget", "quarantined", "unchanged", "unknown")


@dataclass(frozen=True)
class _Incident:
    subject: str  # JSON: the stage, name, part and kind, then the id of an unknown send
    label: str
    message: str


@dataclass(frozen=True)
class _News:
    destination: str | None  # None for the operator
    opened: list[_Incident]
    closed: list[Row]


def tell_operator(project: Project, names: Collection[str], options: DrainOptions) -> DrainResult:
    def queue_news() -> None:
        if OPERATOR in names:
            _queue_news(project)
        if MEMBERS in names and project.members.exist(may_lag=True):
            _queue_news_of_members(project)

    return send_notices(project, names, options, queue_news)


def has_news_for_operator(project: Project) -> bool:
    with project.database.read() as connection:
        has_stops = project.config.operator and connection.scalar(sa.select(sa.exists().where(_UNTOLD)))
        return bool(has_stops) or any(each.opened or each.closed for each in _operators_news(connection, project))


def _queue_news(project: Project) -> None:
    if has_news_for_operator(project):
        with project.write() as connection:
            advisory_lock(connection, "incidents")
            for news in _operators_news(connection, project):
                _queue_notice(connection, project, news)


def _queue_news_of_members(project: Project) -> None:
    with project.database.read() as connection:
        changed = members_with_news(connection, project)
    for member, signs in changed.items():
        view = view_of(project, Role.MEMBER, member)
        problems: list[Problem] = []
        if any(each.reaches_people for each in view.config.destinations.values()):
            with view.database.read() as connection:
                problems = [_for_a_member(each) for each in problems_in(connection, view)]
        with project.write() as connection:
            advisory_lock(connection, "incidents")
            theirs = incidents.c.destination.in_(list(view.own.config.destinations))
            for news in _news(view.config, problems, connection.execute(_OPEN.where(theirs)).all()):
                _queue_notice(connection, view, news)
            note_signs(connection, member, signs)


def _for_a_member(problem: Problem) -> Problem:
    """They have no command line."""
    said = without_commands(problem.message)
    return replace(problem, message=said if said == problem.message else f"{said.strip()} The inbox has more.")


def _operators_news(connection: sa.Connection, project: Project) -> Iterator[_News]:
    problems = [each for each in problems_in(connection, project) if each.stage not in (CONFIG, MARTS)]
    return _news(
        project.config, problems, [row for row in connection.execute(_OPEN) if not is_members(row.destination)]
    )


def _news(config: Config, problems: Sequence[Problem], open_incidents: Sequence[Row]) -> Iterator[_News]:
    """For each audience, the incidents to open and the open ones that are over."""
    # A notice about a notice that failed would fail too. `status` shows those.
    problems = [each for each in problems if each.stage != Stage.NOTICES]
    known: dict[str | None, dict[str, Row]] = defaultdict(dict)
    for row in open_incidents:
        known[row.destination and short_name(row.destination)][row.subject] = row
    audiences: list[str | None] = [None] if config.operator else []
    audiences += [to for watch in config.watches for to in config.told_about(watch)]
    if config.member:  # a watch that cannot be used names no destination
        audiences += [name for name, each in config.destinations.items() if each.reaches_people]
    for to in dict.fromkeys([*audiences, *known]):
        own = [each for each in problems if _hears(config, to, each.stage, each.name, each.part)]
        lasting = {each.subject: each for each in (_incident(each, to) for each in reversed(own) if each.is_lasting)}
        unmended = {tuple(_topic(problem)) for problem in own}
        yield _News(
            to,
            [incident for subject, incident in reversed(lasting.items()) if subject not in known[to]],
            [row for subject, row in known[to].items() if tuple(json.loads(subject)[:-1]) not in unmended],
        )


def _hears(config: Config, destination: str | None, stage: str, name: str, part: str) -> bool:
    if destination is None:
        return bool(config.operator)
    watches = [watch for watch in config.watches if destination in config.told_about(watch)]
    if name in ("", MEMBERS):  # an incident that several watches share
        return bool(watches)
    # Once it is back, a destination gets what it missed, or a list of that.
    return concerns(config, watches, stage, name) and (stage, part) != (Stage.ALERTS, destination)


def _topic(problem: Problem) -> list[str]:
    if problem.kind in (OVERALL_BUDGET, HELD):
        return [problem.stage, "", problem.id or "", problem.kind]
    return [problem.stage, problem.name, problem.part, problem.kind if problem.kind in _OWN_INCIDENT else ""]


def _incident(problem: Problem, destination: str | None) -> _Incident:
    send = problem.id if problem.kind == "unknown" and destination is None else None
    return _Incident(json.dumps([*_topic(problem), send]), problem.label, problem.message)


def _queue_notice(connection: sa.Connection, project: Project, news: _News) -> None:
    now, to, member = project.now(), news.destination, project.config.member
    to = full_name(member, to) if member and to else to
    opening = incidents.insert().values(opened_at=now, destination=to).returning(incidents.c.id)
    opened_ids = [connection.scalar(opening.values(asdict(incident))) for incident in news.opened]
    for row in news.closed:
        connection.execute(incidents.update().where(incidents.c.id == row.id).values(closed_at=now))
    recovered = {row.label: row for row in reversed(news.closed) if _is_in_config(project, row)}
    stopped = _take_untold_stops(connection, project) if to is None and project.config.operator else []
    if not news.opened and not recovered and not stopped:
        return
    notice = {
        "kind": ActionKind.NOTICE,
        "broken": [{"label": incident.label, "message": incident.message} for incident in news.opened],
        "recovered": [{"label": label, "since": stamp(row.opened_at)} for label, row in recovered.items()],
        "stopped": [{"label": label_of(row), "message": row.reason} for row in stopped],
    }
    cause: list[object] = [opened_ids, [row.id for row in news.closed], [row.id for row in stopped]]
    for destination in project.config.operator if to is None else [to]:
        queue_action(connection, destination, cause, notice, now)


def _take_untold_stops(connection: sa.Connection, project: Project) -> Sequence[Row]:
    telling = stops.update().where(_UNTOLD).values(told_at=project.now()).returning(stops)
    return sorted((row for row in connection.execute(telling) if not row.ended_at), key=lambda row: row.id)


def _is_in_config(project: Project, incident: Row) -> bool:
    """What the user took out of the config has not recovered."""
    config, (stage, name, part, *_) = project.config, json.loads(incident.subject)
    if not _hears(config, incident.destination and short_name(incident.destination), stage, name, part):
        return False
    if stage == CONFIG:
        return any(name in each for each in config.named_sections().values())
    if name and name not in project.names_in(Stage(stage)):
        return False
    if not (name and part):
        return True
    return bool(project.file.target(name, part)) if stage == Stage.MIRROR else part in config.destinations
