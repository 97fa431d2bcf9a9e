"""Makes, changes and removes watches."""

from contextlib import suppress
from dataclasses import replace

from vedette.config.watches import WatchConfig
from vedette.core.errors import BadField, ConfigSuperseded, Conflict
from vedette.db.project import Project
from vedette.operations.access import acting
from vedette.operations.audit_log import Actor
from vedette.operations.check.sources import RuleCount
from vedette.operations.manage import limits
from vedette.operations.manage.baseline import poll_due
from vedette.operations.manage.cards import get_watch
from vedette.operations.manage.destinations import destinations_for
from vedette.operations.manage.first_polls import FirstPolls
from vedette.operations.manage.inputs import Address, NewWatch, WatchChange, require_revision
from vedette.operations.manage.preview import describe, secrets_of
from vedette.operations.manage.reading import Reading, choose, read, rule_count, with_options
from vedette.operations.manage.results import Saved, WatchCard
from vedette.operations.manage.store import DRAFT, Edit, Settings, Store, given
from vedette.operations.manage.stores import store_of, store_of_owner
from vedette.operations.manage.wording import plain, validated
from vedette.operations.pause import pause, resume
from vedette.polling.report import Stops
from vedette.stops.state import last_to_judge
from vedette.users.views import View

_OF_WATCH = ("title", "where", "condition", "alert", "stop")
_OF_SOURCE = ("url", "select", "key", "every")
_NO_BASELINE = "Its first reading is not stored yet. Changes will alert once it is."
_LOCAL_JUDGE = "No model is set, so the local judge decides. It is rough: look at what it calls unsure."


def create_watch(project: Project, actor: Actor, new: NewWatch, *, tries_condition: bool = False) -> Saved[WatchCard]:
    """Reads the address and tries the rule before it saves, and takes the silent baseline before it returns."""
    store = store_of(project, actor, new.model_dump())
    settings = given(_watch_settings(store, new.model_dump(include={*_OF_WATCH})))
    with store.editing(new.file) as unsaved:  # so that a mistake shows before the slow part
        if not _alike(unsaved, new.name, settings | {"notify": destinations_for(unsaved, new.notify)}):
            _name(unsaved, new.name, DRAFT)
    limits.count_reading(store.view)
    first = FirstPolls(store.view.whole)
    with first.replies.in_use():
        reading = choose(store, new, new.every)
        count = _try(store, reading, settings)
    preview = describe(store, reading, count, new.condition if tries_condition else None, with_parts=tries_condition)
    if "://" in reading.address:
        store.before_joining(reading.wanted, first)

    with store.editing(new.file) as edit:
        settings |= given({"notify": destinations_for(edit, new.notify)})
        for name in _alike(edit, new.name, settings):  # as after a second click
            if replace(store, view=edit.view).reads(name, reading.wanted):
                return Saved(get_watch(edit.view, actor, name), ["This is watched already."], True, preview)
        name = _name(edit, new.name, f"{reading.usual_name[:50]}_watch")
        source = reading.name or edit.give_source(name, reading.source, reading.usual_name)
        edit.changes["watches", name] = {"source": source, **settings}
        edit.first_polls = first
        offer = " The page also offers a feed, which is not watched." * bool(reading.feeds)
        view = edit.commit(
            f"Added the watch `{name}`. {reading.summary}{offer} Only later changes alert.", {"watches": name}
        )
        edit.notes += [_LOCAL_JUDGE] * bool(new.condition and not view.config.model)
        return replace(_with_baseline(view, actor, name, first, reading.notes + edit.notes), preview=preview)


def change_watch(project: Project, actor: Actor, name: str, change: WatchChange) -> Saved[WatchCard]:
    """An edit alerts nobody about old items."""
    card = get_watch(acting(project, actor), actor, name)
    wanted = change.differences(card)
    paused = wanted.pop("paused", None)
    store = store_of(project, actor, wanted)
    saved = _edit(store, card, wanted, change) if wanted else Saved(card, is_repeat=paused is None)
    if paused is None:
        return saved
    with store.working() as view:
        if paused:
            pause(view, actor, name, None, only_watch=True)
        else:
            resume(view, actor, name)
            with view.database.read() as connection:
                stops = Stops(connection)
            for source in [each for each in saved.card.sources if stops.of(source=each) and not actor.member]:
                resume(view, actor, source)
        return replace(saved, card=get_watch(view, actor, name))


def remove_watch(project: Project, actor: Actor, name: str, revision: str | None = None) -> list[str]:
    """It gives what the asker should know. An admin can remove a member's, as `USER/NAME`."""
    store, name = store_of_owner(project, actor, name)
    with store.editing() as edit:
        require_revision(get_watch(edit.view, store.owner, name), revision)
        for briefing, settings in edit.view.config.briefings.items():
            if name not in (told := settings.watches or []):
                continue
            if told == [name]:
                raise Conflict(f"The briefing `{briefing}` tells of this watch alone. Change or remove that first.")
            edit.set_keys("briefings", briefing, {"watches": [each for each in told if each != name]})
        edit.drop_sources(name)
        edit.changes["watches", name] = None
        edit.commit(f"Removed the watch `{name}`.")
        return edit.notes


def _edit(store: Store, card: WatchCard, wanted: Settings, change: WatchChange) -> Saved[WatchCard]:
    name, settings = card.id, _watch_settings(store, {key: wanted[key] for key in _OF_WATCH if key in wanted})
    first, reads_anew = FirstPolls(store.view.whole), bool(wanted.keys() & {"url", "select", "key"})
    with first.replies.in_use():
        reading = _new_reading(store, card, {key: wanted[key] for key in _OF_SOURCE if key in wanted}, change.key)
        if reading and reads_anew:
            old = store.view.config.watches[name]
            _try(store, reading, {"where": old.where, "stop": {"when": old.stop.when}} | settings)
        elif given(settings).keys() & {"where", "stop"}:
            for source in card.sources:
                _try(store, Reading(source, "", name=source), settings)
    if not reading and settings.keys() & {"where", "stop"}:
        limits.count_reading(store.view)  # a rule can move a member's watch to another source, which is polled at once
    if reads_anew or (reading and not store.view.member):  # a member's new interval takes over by itself
        store.before_leaving(card.sources[0], first)
    # The source's settings were read before, and an edit since then must not be undone.
    revision = card.revision if reading else change.revision
    with store.editing() as edit:
        require_revision(get_watch(edit.view, store.actor, name), revision)
        if "notify" in wanted:
            settings["notify"] = destinations_for(edit, wanted["notify"])
        if reading and (source := edit.give_source(name, reading.source, reading.usual_name)) != card.sources[0]:
            settings["source"] = source
        edit.set_keys("watches", name, settings)
        edit.first_polls = first
        view = edit.commit(
            f"Changed the watch `{name}`: {', '.join(sorted(wanted))}. Old items alert nobody.", {"watches": name}
        )
        if reading:
            return _with_baseline(view, store.actor, name, first, reading.notes + edit.notes)
        first.run(view.whole)
        return Saved(get_watch(view, store.actor, name), edit.notes)


def _new_reading(store: Store, card: WatchCard, wanted: Settings, key: str | None) -> Reading | None:
    if not wanted:
        return None
    if len(card.sources) > 1:
        raise BadField(min(wanted), "This watch has several sources, each with its own. They are edited in the config.")
    limits.count_reading(store.view)
    if "url" in wanted:  # it starts anew, so that no credential of the old address goes to the new one
        asked = Address(url=wanted["url"] or "", select=wanted.get("select", card.select), key=key)
        reading = choose(store, asked, wanted.get("every", card.every))
        return replace(reading, name=None, source=store.written("sources", reading.name)) if reading.name else reading
    schedule = {"cron": None, "polls_per_day": None} if "every" in wanted else {}
    source = with_options(store.written("sources", card.sources[0]), schedule | wanted)
    store.draft("sources", source := limits.within_limits(store.view, source))
    return Reading(card.url or card.sources[0], "", source)


def _watch_settings(store: Store, fields: Settings) -> Settings:
    settings = fields | {"stop": given(fields["stop"])} if fields.get("stop") else fields
    watch: WatchConfig = validated(WatchConfig, {"source": DRAFT, **given(settings)})
    if watch.stop.has_passed(store.view.now(), store.view.config.timezone):
        raise BadField("stop.at", "That time has passed. Give a later one.")
    return settings


def _try(store: Store, reading: Reading, settings: Settings) -> RuleCount:
    rules = {"where": settings.get("where"), "stop.when": (settings.get("stop") or {}).get("when")}
    counts = {field: rule_count(store, rule) for field, rule in rules.items()}
    read(store, reading, *counts.values())
    for field, count in counts.items():
        if count.failure:
            raise BadField(field, plain(store.view.safe_message(secrets_of(store, reading).redact(count.failure))))
    return counts["where"]


def _alike(edit: Edit, name: str | None, settings: Settings) -> list[str]:
    """The running watches with these settings, whatever they read."""
    wanted = validated(WatchConfig, {"source": DRAFT, **settings}).model_dump(exclude={"source", "owner"})
    watches = edit.view.config.watches
    alike = [each for each in watches if name in (None, each) and watches[each].model_dump(include={*wanted}) == wanted]
    with edit.view.whole.database.read() as connection:
        return [each for each in alike if last_to_judge(connection, edit.view.stored(each)) is None]


def _name(edit: Edit, given_name: str | None, usual: str) -> str:
    limits.require_room(edit, "watches")
    return edit.new_name("watches", given_name, usual)


def _with_baseline(view: View, actor: Actor, name: str, first: FirstPolls, notes: list[str]) -> Saved[WatchCard]:
    sources = view.config.watches[name].source
    if first.replies and not view.member:  # a file is saved in no transaction
        with suppress(ConfigSuperseded), view.whole.write() as connection:
            first.take(connection, view.whole, sources)
    first.run(view.whole)
    poll_due(view.whole, [view.stored_source(each) for each in sources])
    card = get_watch(view.whole, actor, name)
    is_unread = card.last_checked_at is None and any(view.config.sources[each].is_polled for each in sources)
    return Saved(card, notes + [_NO_BASELINE] * is_unread)
