"""Keeps a poll and its objects when the credential in its address is replaced, and keeps credentials out of both."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from urllib.parse import unquote_plus

import sqlalchemy as sa

from vedette.config.address_credentials import MASK, credentials_in, hiding, mark_of, masked, own_secrets, without_marks
from vedette.config.load import ConfigFile
from vedette.config.values import without_credentials
from vedette.core.domain import Item, PollStatus
from vedette.core.secrets import Secrets, within_data
from vedette.core.text import digest, index_key
from vedette.db.contents import Content, edit_contents
from vedette.db.items import CURRENT, items_of, object_columns
from vedette.db.tables import Row, object_versions, objects, poll_runs, polls, stops, tallies
from vedette.db.tallies import OBJECTS
from vedette.sources.address_settings import AddressesConfig
from vedette.sources.rest.settings import RestConfig
from vedette.sources.settings import Target

_AT_ONCE = 1000
_START = 60
_CUT = re.compile(r"#[0-9a-f]{16}$")  # as `index_key` ends a long id
_CONTENT = ("title", "body", "url", "fields", "unhashed")
_POLLS = sa.select(*polls.c["id", "source", "scope", "status", "origin", "cursor"]).order_by(polls.c.id)


def carry_over_addresses(connection: sa.Connection, file: ConfigFile) -> None:
    """Call it before polls are made for the config's new scopes and parked for those that it lacks."""
    for name, source in file.config.sources.items():
        if not isinstance(source, AddressesConfig | RestConfig):
            continue
        targets = file.targets[name]
        stored = {poll.scope: poll for poll in connection.execute(_POLLS.where(polls.c.source == name))}
        heirs = _heirs(stored, targets)
        for poll in stored.values():
            if poll.scope in heirs.values():  # a parked one, which is in the way
                _rename(connection, poll, index_key(f"{poll.scope}#{poll.id}"))
        for poll in stored.values():
            scope = heirs.get(poll.scope, poll.scope)
            if scope in targets and poll.scope not in heirs.values():
                _carry_on(connection, poll, source, targets[scope], file.secrets)

    taken = {(name, scope) for name, scope in connection.execute(sa.select(polls.c.source, polls.c.scope))}
    for poll in connection.execute(_POLLS.where(polls.c.scope.like("%://%=%"))).all():
        if poll.scope not in file.targets.get(poll.source, ()) and any(credentials_in(poll.scope)):
            scope = masked(poll.scope, mark_of)  # by which it is known if it comes back
            scope = index_key(f"{scope}#{poll.id}" if (poll.source, scope) in taken else scope)
            _clean(connection, poll, scope, _hiding(Secrets(), Secrets(), poll.scope))
            _rename(connection, poll, scope)


def _heirs(stored: Mapping[str, Row], targets: Mapping[str, Target]) -> dict[str, str]:
    """For each stored scope that the config no longer has, the scope that carries its poll on."""
    left: dict[str, list[Row]] = defaultdict(list)
    for poll in sorted(stored.values(), key=lambda poll: poll.status == PollStatus.PARKED):
        if poll.scope not in targets:
            left[without_marks(_CUT.sub("", poll.scope))].append(poll)
    if not left:
        return {}
    wanted = [targets[scope] for scope in targets if scope not in stored or stored[scope].status == PollStatus.PARKED]
    heirs: dict[str, str] = {}
    # First the same credential under another scope. Of the rest, one that goes as another comes has been replaced.
    for is_heir in (_has_same_credentials, lambda poll, _: poll.status != PollStatus.PARKED):
        unpaired = []
        for target in wanted:
            # An address that was too long for a scope has been cut, perhaps in the middle of its credential.
            key = without_marks(target.scope)
            starts = (key[: found.end()] for found in re.finditer(re.escape(MASK), key))
            cut = [each for start in starts for each in left.get(start, []) if _CUT.search(each.scope)]
            alike = [each for each in (*left.get(key, []), *cut) if each.scope not in heirs and is_heir(each, target)]
            if alike:
                heirs[alike[0].scope] = target.scope
            else:
                unpaired.append(target)
        wanted = unpaired
    return heirs


def _has_same_credentials(poll: Row, target: Target) -> bool:
    mark, values = mark_of(target.address), [value for _, value in credentials_in(target.address)]
    if mark in poll.scope or mark == (poll.cursor or {}).get("address"):
        return True
    if values and poll.scope == index_key(without_credentials(target.address)):
        return True
    return bool(values) and all(value in poll.scope or mark_of(unquote_plus(value)) in poll.scope for value in values)


def _carry_on(
    connection: sa.Connection, poll: Row, source: AddressesConfig | RestConfig, target: Target, secrets: Secrets
) -> None:
    is_renamed = poll.scope != target.scope
    if not is_renamed and not target.settings.get("has_credentials"):
        return
    origin = digest(source.origin(target, secrets))[:16]
    # A cursor with the mark of its address comes from a source that has hidden the credentials itself.
    is_unmarked = "address" not in (poll.cursor or {})
    # An origin that was stored with its credential can be checked only while that credential is in the config.
    is_unchecked = is_unmarked and bool(poll.scope) and not _has_same_credentials(poll, target)
    is_outdated = poll.origin not in (None, origin) and (
        is_unchecked or poll.origin == digest(source.written_origin(target))[:16]
    )
    if is_outdated:
        connection.execute(polls.update().where(polls.c.id == poll.id).values(origin=origin))
    if is_renamed or is_unmarked:
        own = own_secrets(target.address, secrets, source.params if isinstance(source, RestConfig) else None)
        _clean(connection, poll, target.scope, _hiding(own, secrets, f"{poll.scope} {target.address}"))
    if is_renamed:
        _rename(connection, poll, target.scope)


def _hiding(own: Secrets, secrets: Secrets, addresses: str) -> Callable[[str], str]:
    """It finds a long credential by its start, since scopes and ids may hold no more of it."""
    own.include(own_secrets(addresses, Secrets()))
    hide = hiding(own, secrets)
    starts = [re.escape(value[:_START]) for _, value in credentials_in(addresses) if len(value) > _START]
    long = re.compile(rf"(?:{'|'.join(starts)})[\w.%=~+-]*")
    return lambda text: hide(long.sub(MASK, text) if starts else text)


def _rename(connection: sa.Connection, poll: Row, scope: str) -> None:
    for table in (polls, objects, stops):
        connection.execute(table.update().filter_by(source=poll.source, scope=poll.scope).values(scope=scope))
    # Its count is zero by now, but the row would keep the scope.
    connection.execute(tallies.delete().filter_by(subject=OBJECTS.subject, name=poll.source, part=poll.scope))


def _clean(connection: sa.Connection, poll: Row, scope: str, hide: Callable[[str], str]) -> None:
    """Makes what is stored as the source would read it today."""
    its, after = CURRENT.where(objects.c.source == poll.source, objects.c.scope == poll.scope), 0
    while rows := connection.execute(its.where(objects.c.id > after).order_by(objects.c.id).limit(_AT_ONCE)).all():
        stored = zip(rows, items_of(connection, rows), strict=True)
        changed = [row.id for row, item in stored if _clean_object(connection, row, item, scope, hide)]
        versions, after = object_versions.c.object_id.in_(changed), rows[-1].id
        edit_contents(connection, versions, lambda each: Content(_hidden(each.item, hide), within_data(each.raw, hide)))
        connection.execute(
            object_versions.update().where(versions).values(erased=object_versions.c.erased)
        )  # a new revision, for the export
    cursor = poll.cursor or {}
    moved_to, unread = cursor.get("moved_to") or "", cursor.get("unread", {})
    if any(hide(text) != text for text in (moved_to, *unread)):
        cursor = cursor | {"moved_to": None, "unread": {hide(id): state for id, state in unread.items()}}
        connection.execute(polls.update().filter_by(id=poll.id).values(cursor=cursor))
        connection.execute(poll_runs.update().filter_by(poll_id=poll.id).values(cursor_before=None, cursor_after=None))


def _clean_object(connection: sa.Connection, row: Row, old: Item, scope: str, hide: Callable[[str], str]) -> bool:
    new = _hidden(old, hide)
    external_id = scope if old.id == row.scope else hide(old.id)
    if _CUT.search(old.id) and old.id != row.scope and external_id != old.id:
        external_id = index_key(new.url) if old.id == index_key(old.url) else _CUT.sub("", external_id)
    if (external_id, new) == (old.id, old):
        return False
    same_id = sa.select(objects.c.id).filter_by(source=row.source, scope=row.scope, external_id=external_id)
    if connection.scalar(same_id) not in (None, row.id):
        external_id = f"{external_id}#{row.id}"
    columns = {"external_id": external_id} | ({} if new == old else object_columns(new) | {"unhashed": new.unhashed})
    connection.execute(objects.update().filter_by(id=row.id).values(columns))
    return new != old


def _hidden(item: Item, hide: Callable[[str], str]) -> Item:
    return replace(item, **{name: within_data(getattr(item, name), hide) for name in _CONTENT})
