"""Each watch, destination and briefing as its owner is told of it: what it does, and how it is doing."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from vedette.briefings.report import upcoming_editions
from vedette.config.address_credentials import shown_address
from vedette.config.values import host_of
from vedette.core.domain import EvaluationStatus, PollStatus, Stage, StopCause
from vedette.core.problem import CONFIG, Problem
from vedette.core.text import digest
from vedette.db.project import Project
from vedette.db.tables import LIVE, Row, evaluations, polls
from vedette.destinations.settings import DestinationConfig
from vedette.destinations.smtp.settings import SmtpConfig
from vedette.health.problems import concerns, problems_in
from vedette.operations.access import seen_by
from vedette.operations.audit_log import Actor
from vedette.operations.manage.results import (
    BriefingCard,
    DestinationCard,
    Status,
    StopSettings,
    WatchCard,
)
from vedette.operations.manage.wording import duration_text, plain
from vedette.operations.names import require_known
from vedette.polling.report import Stops
from vedette.sources.settings import SourceConfig
from vedette.users.views import View

_MOST_PROBLEMS = 5
_KINDS = {
    "page": "The page",
    "feed": "The feed",
    "rest": "The records at",
    "files": "The rows of",
    "github": "The activity at",
}


def list_watches(project: Project, actor: Actor, after: str | None = None, limit: int | None = None) -> list[WatchCard]:
    """In the order of their ids."""
    view = seen_by(project, actor)
    return _watch_cards(view, [name for name in sorted(view.config.watches) if name > (after or "")][:limit])


def get_watch(project: Project, actor: Actor, name: str) -> WatchCard:
    view = seen_by(project, actor)
    require_known("watch", name, list(view.config.watches))
    return _watch_cards(view, [name])[0]


def list_destinations(project: Project, actor: Actor) -> list[DestinationCard]:
    view = seen_by(project, actor)
    with view.database.read() as connection:
        problems = [each for each in problems_in(connection, view) if each.stage != Stage.MIRROR]
    return [_destination_card(view, name, problems) for name in sorted(view.config.destinations)]


def get_destination(project: Project, actor: Actor, name: str) -> DestinationCard:
    cards = {card.id: card for card in list_destinations(project, actor)}
    require_known("destination", name, cards)
    return cards[name]


def list_briefings(project: Project, actor: Actor) -> list[BriefingCard]:
    view = seen_by(project, actor)
    with view.database.read() as connection:
        upcoming = upcoming_editions(connection)
    return [
        BriefingCard(
            id=name,
            revision=_revision(view, briefing.model_dump(exclude={"model"})),
            title=_shown(view, briefing.title),
            cron=briefing.cron,
            timezone=view.config.timezone,
            watches=briefing.watches or [],
            notify=briefing.notify,
            instructions=_shown(view, briefing.instructions),
            when_empty=briefing.when_empty,
            next_at=upcoming[name]["next_at"] if name in upcoming else None,
        )
        for name, briefing in sorted(view.config.briefings.items())
    ]


def get_briefing(project: Project, actor: Actor, name: str) -> BriefingCard:
    cards = {card.id: card for card in list_briefings(project, actor)}
    require_known("briefing", name, cards)
    return cards[name]


def mail_fields(destination: DestinationConfig) -> dict[str, Any]:
    """Its settings as the inputs have them, without the password."""
    if not isinstance(destination, SmtpConfig):
        return {}
    sender, *to = (
        f'"{each.name}" <{each.address}>' if each.name else each.address
        for each in (destination.sender, *destination.to)
    )
    return {"sender": sender, "to": to, **destination.model_dump(include={"host", "port", "tls", "username"})}


def _destination_card(view: View, name: str, problems: list[Problem]) -> DestinationCard:
    config, destination = view.config, view.config.destinations[name]
    mail, url = view.file.secrets.redact_data(mail_fields(destination)), getattr(destination, "url", "")
    # Even a host's first label may be the secret, and in an Apprise URL the whole host.
    host = re.sub(r"^.*\.(?=[^.]+\.[a-z][^.]*$)", "", host_of(url)) if url.startswith("http") else url.partition(":")[0]
    hidden = view.file.secrets.redact(repr([url, getattr(destination, "headers", None)]))
    return DestinationCard(
        id=name,
        revision=_revision(view, [destination.title, destination.type, mail, host, hidden]),
        title=_shown(view, destination.title),
        type=destination.type,
        target=", ".join(mail["to"]) if mail else host,
        watches=[key for key, each in config.watches.items() if name in each.notify],
        briefings=[key for key, each in config.briefings.items() if name in each.notify],
        problems=[plain(each.message) for each in problems if each.part == name][:_MOST_PROBLEMS],
        **mail,
    )


def _watch_cards(view: View, names: list[str]) -> list[WatchCard]:
    sources = {source for name in names for source in view.config.watches[name].source}
    is_active = polls.c.status == PollStatus.ACTIVE
    polling = sa.select(
        polls.c.source,
        sa.func.max(polls.c.last_success_at).label("checked_at"),
        sa.func.min(sa.case((is_active, polls.c.due_at))).label("due_at"),
    )
    polling = polling.where(polls.c.source.in_(sources), polls.c.status != PollStatus.PARKED).group_by(polls.c.source)
    warned = sa.select(polls.c.source, polls.c.warnings).where(polls.c.source.in_(sources), is_active)
    warned = warned.where(polls.c.warnings.is_not(None))
    matching = sa.select(sa.func.max(evaluations.c.decided_at)).filter_by(
        status=EvaluationStatus.MATCHED, backfill_id=LIVE
    )
    with view.database.read() as connection:
        stops, polled = Stops(connection), {row.source: row for row in connection.execute(polling)}
        problems = [each for each in problems_in(connection, view) if each.stage != CONFIG]
        matched = {name: connection.scalar(matching.filter_by(watch=name)) for name in names}
        warnings = {row.source: row.warnings for row in connection.execute(warned)}
    cards = [_watch_card(view, name, stops, polled, problems, matched[name]) for name in names]
    return [_with_warning(card, warnings) for card in cards]


def _with_warning(card: WatchCard, warnings: Mapping[str, list[str]]) -> WatchCard:
    """Such as that only part of a list is read."""
    said = [line for source in card.sources for line in warnings.get(source) or ()]
    return replace(card, health=f"{card.health} {plain(said[0])}") if said and card.status == "watching" else card


def _watch_card(
    view: View, name: str, stops: Stops, polled: Mapping[str, Row], problems: list[Problem], matched_at: datetime | None
) -> WatchCard:
    watch = view.config.watches[name]
    sources = [view.config.sources[each] for each in watch.source]
    facts = [_facts(view, *each) for each in zip(watch.source, sources, strict=True)]
    one = facts[0] if len(facts) == 1 else dict.fromkeys(facts[0])
    own = [polled[each] for each in watch.source if each in polled]
    checked_at = max((row.checked_at for row in own if row.checked_at), default=None)
    said = [plain(each.message) for each in problems if concerns(view.config, [name], each.stage, each.name)]
    status: Status
    if stop := stops.of(watch=name) or next(filter(None, (stops.of(source=each) for each in watch.source)), None):
        status, health = "paused" if stop["cause"] == StopCause.PAUSE else "stopped", plain(stop["reason"])
    elif said:
        status, health = "failing", said[0]
    elif checked_at or not any(each.is_polled for each in sources):
        status, health = "watching", "It is working." if matched_at else "It is working, and nothing has matched yet."
    else:
        status, health = "starting", "Its first reading is still to come. Changes alert from then on."
    at = watch.stop.at.isoformat(" ", "seconds").removesuffix(" 00:00:00") if watch.stop.at else None
    ending = StopSettings(watch.stop.after_matches, at, _shown(view, watch.stop.when))
    return WatchCard(
        id=name,
        revision=_revision(view, [watch.model_dump(exclude={"model", "source"}), facts]),
        title=_shown(view, watch.title),
        url=one["url"],
        type=one["type"] or "several",
        watching="; ".join(each["watching"] for each in facts),
        sources=watch.source,
        select=one["select"],
        key=one["key"],
        every=one["every"],
        schedule="; ".join(dict.fromkeys(each["schedule"] for each in facts)),
        condition=_shown(view, watch.condition),
        where=_shown(view, watch.where),
        alert=watch.alert,
        notify=watch.notify,
        stop=ending if ending != StopSettings(None, None, None) else None,
        status=status,
        health=health,
        problems=said[:_MOST_PROBLEMS],
        last_checked_at=checked_at,
        next_check_at=None if stop else min((row.due_at for row in own if row.due_at), default=None),
        last_match_at=matched_at,
    )


def _facts(view: View, name: str, source: SourceConfig) -> dict[str, Any]:
    settings = vars(source) if source.type in _KINDS else {}
    places: Any = next((settings[key] for key in ("urls", "url", "objects", "repo", "path") if settings.get(key)), [])
    places = [places] if isinstance(places, str) else places
    url = shown_address(places[0], view.file.secrets) if len(places) == 1 and not settings.get("urls_from") else None
    url = f"https://github.com/{url.replace('#', '/issues/')}" if url and source.type == "github" else url
    select, key, interval = _shown(view, settings.get("select")), settings.get("key", ()), source.interval
    watching = f"{_KINDS[source.type]} {url}" if url else f"The {source.type} source {name}"
    every = (
        duration_text(interval) if isinstance(interval, timedelta) and source.is_polled and not source.cron else None
    )
    if not source.is_polled:
        schedule = "When it is told of a change"
    elif isinstance(interval, timedelta):
        schedule = f"Every {every}" if every else f"On the schedule {source.cron}"
    else:
        schedule = f"Every {duration_text(interval.min)} to {duration_text(interval.max)}"
    return {
        "url": url,
        "type": source.type,
        "watching": watching + f", in {select}" * bool(select),
        "select": select,
        "key": key[0] if len(key) == 1 else None,
        "every": every,
        "schedule": schedule,
    }


def _shown(view: View, text: str | None) -> str | None:
    return text and view.file.secrets.redact(text)


def _revision(view: View, settings: object) -> str:
    """No secret goes into it, since a guess could be checked against it."""
    return digest(view.file.secrets.redact(repr(settings)))[:16]
