"""Makes, changes, tests and removes destinations. A secret goes in, and never comes out again."""

import re
from collections.abc import Sequence
from contextlib import suppress

import httpx

from vedette.core.errors import BadField, Conflict
from vedette.db.project import Project
from vedette.destinations.base import Attempt, Outcome, guarded_send, open_destination
from vedette.destinations.registry import AnyDestination
from vedette.destinations.settings import DestinationConfig
from vedette.destinations.smtp.settings import SmtpConfig
from vedette.net import private
from vedette.operations.access import acting
from vedette.operations.audit_log import Actor
from vedette.operations.check.destinations import sample_alert
from vedette.operations.manage import limits
from vedette.operations.manage.cards import get_destination, mail_fields
from vedette.operations.manage.inputs import DestinationChange, NewDestination, require_revision
from vedette.operations.manage.results import DestinationCard, Saved, SendResult
from vedette.operations.manage.store import Edit, Settings, given, require_among
from vedette.operations.manage.stores import store_of
from vedette.operations.manage.wording import plain, validated

_OF_MAIL = ("to", "sender", "host", "port", "tls", "username", "password")
_FIELDS = {"smtp": _OF_MAIL, "webhook": ("url", "token"), "slack": ("url",), "discord": ("url",), "apprise": ("url",)}
_SECRETS = ("url", "token", "password")
_HIDDEN = ("url", "headers", "password", "token_command")
_OF_LOGIN = ("host", "port", "tls", "username", "password")
_CHATS = {
    "slack": re.compile(r"https://hooks\.slack(-gov)?\.com/services/", re.IGNORECASE),
    "discord": re.compile(r"https://(\w+\.)?discord(app)?\.com/api/(v\d+/)?webhooks/", re.IGNORECASE),
}


def create_destination(project: Project, actor: Actor, new: NewDestination) -> Saved[DestinationCard]:
    store = store_of(project, actor, new.model_dump())
    with store.editing() as edit:
        name = _add(edit, new, "url")
        if not edit.changes:
            return Saved(get_destination(edit.view, actor, name), ["It is there already."], is_repeat=True)
        view = edit.commit(f"Added the destination `{name}`.", {"destinations": name})
        return Saved(get_destination(view, actor, name), edit.notes)


def change_destination(project: Project, actor: Actor, name: str, change: DestinationChange) -> Saved[DestinationCard]:
    store = store_of(project, actor)
    with store.editing() as edit:
        card = get_destination(edit.view, actor, name)
        wanted = {key: value for key, value in change.differences(card).items() if value or key not in _SECRETS}
        store.check_texts(wanted)
        if not (keys := _keys(edit, card.type, wanted, name)):
            return Saved(card, is_repeat=True)
        edit.set_keys("destinations", name, keys)
        view = edit.commit(f"Changed the destination `{name}`: {', '.join(sorted(wanted))}.", {"destinations": name})
        return Saved(get_destination(view, actor, name), edit.notes)


def remove_destination(project: Project, actor: Actor, name: str, revision: str | None = None) -> list[str]:
    with store_of(project, actor).editing() as edit:
        card, config = get_destination(edit.view, actor, name), edit.view.config
        require_revision(card, revision)
        flows = [key for key, each in config.workflows.items() if any(name in s.destinations() for s in each.steps)]
        users = [
            f"the {kind} `{each}`"
            for kind, names in (("watch", card.watches), ("briefing", card.briefings), ("workflow", flows))
            for each in names
        ] + ["the operator's notices"] * (name in config.operator)
        if users:
            raise Conflict(f"`{name}` is used by {', '.join(users[:10])}. Take it out there first.")
        edit.changes["destinations", name] = None
        edit.commit(f"Removed the destination `{name}`.")
        return edit.notes


def send_test(project: Project, actor: Actor, name: str) -> SendResult:
    """It stays out of the ledger."""
    get_destination(acting(project, actor), actor, name)
    with store_of(project, actor).working() as view:
        limits.count_test_send(view)
        with view.whole.write() as connection:
            actor.record(connection, view.whole, f"Sent a test message to `{name}`.", {"destinations": name})
    destination = open_destination(view.config.destinations[name])
    delivery = guarded_send(destination.send, sample_alert(view), Attempt(view.now()))
    if delivery.outcome == Outcome.SENT:
        return SendResult(True, "The test message was sent.")
    fate = "may not have arrived" if delivery.outcome == Outcome.UNKNOWN else "was not sent"
    return SendResult(False, plain(f"The test message {fate}. {view.safe_message(delivery.detail)}"))


def destinations_for(edit: Edit, notify: Sequence[str]) -> list[str]:
    """Their names. An address becomes a destination, unless one has it already."""
    names = []
    for each in dict.fromkeys(notify):
        if "://" in each:
            names.append(_add(edit, NewDestination(url=each), "notify"))
            continue
        if "@" in each or "/" in each:  # it may be a secret, so it is not repeated
            remedy = "Give a destination's name or a webhook's address in full. For mail, add a destination first."
            raise BadField("notify", remedy)
        require_among("notify", "destination", each, edit.view.config.destinations)
        names.append(each)
    return list(dict.fromkeys(names))


def _add(edit: Edit, new: NewDestination, field: str) -> str:
    kind = new.type or _type_of(new)
    fields = given(new.model_dump(exclude={"name", "type"}))
    if kind == "smtp" and "@" in (new.username or ""):
        fields.setdefault("sender", new.username)
    if edit.view.member and kind == "apprise":
        raise BadField(
            "type" if new.type else field, "Give the address of a webhook in full, such as https://example.com/hook."
        )
    try:
        keys = _keys(edit, kind, fields)
    except BadField as error:
        raise BadField(field if error.field == "url" else error.field, error.reason) from None
    wanted = validated(AnyDestination, {"type": kind, **_as_keys(fields)})
    compared = {"type", "url"} if field == "notify" else None
    for name, other in edit.view.config.destinations.items():
        if new.name in (None, name) and other.model_dump(include=compared) == wanted.model_dump(include=compared):
            return name
    limits.require_room(edit, "destinations")
    name = edit.new_name("destinations", new.name, "mail" if kind == "smtp" else kind)
    edit.changes["destinations", name] = {"type": kind, **keys}
    return name


def _type_of(new: NewDestination) -> str:
    if not new.url:
        return "smtp" if new.to or new.host else "webhook"
    is_web = new.url.lower().startswith(("http:", "https:")) or "://" not in new.url
    return next(
        (kind for kind, address in _CHATS.items() if address.match(new.url)), "webhook" if is_web else "apprise"
    )


def _as_keys(fields: Settings) -> Settings:
    keys = {"from" if name == "sender" else name: value for name, value in fields.items() if name != "token"}
    if fields.get("token"):
        keys["headers"] = {"Authorization": f"Bearer {fields['token']}"}
    return keys


def _keys(edit: Edit, kind: str, fields: Settings, name: str | None = None) -> Settings:
    """What to write for these fields, once they are checked together with what the destination has."""
    if other := given(fields).keys() - {"title", *_FIELDS.get(kind, ())}:
        raise BadField(min(other), f"A destination of the type `{kind}` does not take this. Leave it out.")
    keys = _as_keys({key: value for key, value in fields.items() if key in ("title", *_FIELDS.get(kind, ()))})
    had = edit.view.config.destinations[name] if name else None
    old = _as_keys(mail_fields(had)) | {key: getattr(had, key, None) for key in _HIDDEN} if had else {}
    # A secret stays with the server that it was given for.
    if old.get("headers") and "url" in keys and keys["url"].split("/")[:3] != old["url"].split("/")[:3]:
        keys.setdefault("headers", None)
    if keys and old.get("username") and not keys.keys().isdisjoint(_OF_LOGIN):
        keys |= {"password": keys.get("password"), "token_command": None}
    merged = {"type": kind, **old, **keys}
    if merged.pop("token_command", None):
        merged["password"] = "from its command"
    if merged.get("username") and not merged.get("password"):
        raise BadField(
            "password", "Give the account's password. It is needed again when the server or account changes."
        )
    if kind in _FIELDS:
        destination = validated(AnyDestination, given(merged))
        if edit.view.member:
            _require_fit_for_member(destination, allows_private=edit.view.config.members.allow_private)
    if "url" in keys:
        keys["url"] = edit.secret(keys["url"])
    if keys.get("password"):
        keys["password"] = edit.secret(keys["password"])
    if fields.get("token"):
        keys["headers"] = {"Authorization": f"Bearer {edit.secret(fields['token'])}"}
    return keys


def _require_fit_for_member(destination: DestinationConfig, *, allows_private: bool) -> None:
    """Each send checks the address again, since a name may lead elsewhere by then."""
    if isinstance(destination, SmtpConfig) and not destination.username:
        # A server that takes mail without a login trusts this machine, and so the operator.
        raise BadField("username", "A member's mail goes through their own account. Give its user name and password.")
    try:
        with suppress(httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError):  # a test message says what is wrong
            if not allows_private and isinstance(destination, SmtpConfig):
                private.public_host(destination.host)
            elif not allows_private:
                private.public_address(httpx.URL(vars(destination)["url"]), trusts_proxy=False)
    except private.PrivateAddress as error:
        raise BadField("host" if destination.type == "smtp" else "url", plain(error.refusal())) from None
