"""What a member may write, and the settings that the engine makes of it.

Keys and kinds are allowed by name, so a new one that reads a file or runs a program is closed to members by default.
Nothing here expands `${VAR}`.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import ValidationError

from vedette.briefings.settings import BriefingConfig
from vedette.config.credentials import hide_credentials
from vedette.config.kinds import by_name
from vedette.config.load import ConfigFile
from vedette.config.schema import Config
from vedette.config.values import Entry, describe_mistakes
from vedette.config.watches import WatchConfig
from vedette.core.errors import BadField
from vedette.core.names import full_name
from vedette.core.secrets import Secrets, within_data
from vedette.destinations import registry as destinations
from vedette.evaluators.rules.fields import list_names
from vedette.sources import registry as sources
from vedette.sources.settings import SourceConfig

Section = Literal["sources", "watches", "destinations", "briefings"]
Settings = Mapping[str, Any]  # as the config has them, with a member's short names. A watch holds its source's
SECTIONS: tuple[Section, ...] = ("sources", "watches", "destinations", "briefings")

_MOST_PAGES = 10
_OF_SOURCES = "type every timezone headers"
_OF_DESTINATIONS = "type title urgency on_unknown"
_KINDS = {
    "sources": {
        "page": f"{_OF_SOURCES} urls select path items complete values ignore ignore_order ignore_noise damp_flapping "
        "strip_params encoding render steps",
        "feed": f"{_OF_SOURCES} urls strip_params",
        "rest": f"{_OF_SOURCES} url auth params paging records key fields ignore updated_at deleted list_every",
        "github": "type every repo kinds token",
    },
    "destinations": {
        "slack": f"{_OF_DESTINATIONS} url",
        "discord": f"{_OF_DESTINATIONS} url",
        "webhook": f"{_OF_DESTINATIONS} url headers idempotent",
        "smtp": f"{_OF_DESTINATIONS} host port tls username password from to",
    },
}
_KEYS = {
    "watches": "title source changes alert where condition examples preferences extract urgency notify stop",
    "briefings": "title cron watches notify when_empty instructions",
}
_CLASSES = {"sources": by_name(sources.KINDS), "destinations": by_name(destinations.KINDS)}


@dataclass(frozen=True)
class Parsed:
    entry: Entry
    # Its own alone. Hiding one person's secret in another's text would garble that, and let the secret be guessed.
    secrets: Secrets


def parse_entry(config: Config, user: str, section: Section, settings: Settings, source: str = "") -> Parsed:
    """`source` is the engine's name for a watch's source. Raises `BadField`."""
    if section in _KINDS:
        return _parse_kind(config, section, settings)
    _allow_only(settings, _KEYS[section].split())
    if section == "briefings":
        briefing = _validated(BriefingConfig, settings)
        watches = briefing.watches and _in_full(user, briefing.watches)
        return Parsed(
            briefing.model_copy(update={"watches": watches, "notify": _in_full(user, briefing.notify)}), Secrets()
        )
    watch = _validated(WatchConfig, {**settings, "source": "own"})
    for key, rule in {"where": watch.where, "stop.when": watch.stop.when}.items():
        if rule and list_names(rule):
            raise BadField(key, 'A member cannot use `lists`. Write the values out, as in `item.vendor in ["a", "b"]`.')
    if watch.extract and not config.model:
        raise BadField("extract", "This server has no model that can extract values. Leave it out.")
    named = {"source": [source], "notify": _in_full(user, watch.notify), "owner": user}
    return Parsed(watch.model_copy(update=named), Secrets())


def is_private(source: Parsed, settings: Settings) -> bool:
    """Whether what it reads may depend on who asks, so that it cannot be shared."""
    assert isinstance(source.entry, SourceConfig)
    is_personal = any(settings.get(key) for key in ("headers", "auth", "token", "steps"))
    targets = source.entry.targets(source.secrets)
    has_login = any(each.settings.get("has_credentials") or "@" in each.address for each in targets)
    return is_personal or has_login or any(source.entry.secret_values()) or bool(source.secrets)


def file_with(file: ConfigFile, user: str, entries: Mapping[tuple[Section, str], Parsed]) -> ConfigFile:
    """The config as a member has it: the project's own settings, and these entries alone, by their full names."""
    sections = {
        wanted: {name: each.entry for (section, name), each in entries.items() if section == wanted}
        for wanted in SECTIONS
    }
    secrets = file.secrets.for_errors()
    for each in entries.values():
        secrets.include(each.secrets)
    return replace(
        file, config=file.config.of_member(user, sections), secrets=secrets, url_lists={}, part_of=file.digest
    )


def _parse_kind(config: Config, section: Section, settings: Settings) -> Parsed:
    if not isinstance(settings, Mapping):
        raise BadField("source", "Give the address to read. A member cannot use the config's sources.")
    kind, kinds = str(settings.get("type")), _KINDS[section]
    if kind not in kinds:
        raise BadField("type", f"A member can use {', '.join(kinds)}. Choose one of those, or ask an admin.")
    _allow_only(settings, kinds[kind].split())
    entry = _validated(_CLASSES[section][kind], settings)
    if any(value.pattern for value in getattr(entry, "values", {}).values()):
        raise BadField("values", "A member cannot use `pattern`. Narrow `select`, or ask an admin.")
    entry._refuses_private = not config.members.allow_private
    if kind == "rest":
        entry._most_pages = _MOST_PAGES
    secrets = Secrets()
    for secret in entry.secret_values():
        secrets.add(secret)
    within_data(dict(settings), lambda text: hide_credentials(text, secrets, is_from_variable=section != "sources"))
    if section == "destinations":
        for secret in _of_destination(settings):
            secrets.add(secret)
    elif len(entry.targets(secrets)) != 1:
        raise BadField("url", "A member's watch reads one address. Add a watch for each.")
    return Parsed(entry, secrets)


def _of_destination(settings: Settings) -> Iterator[str | None]:
    """A webhook's address is often all that it takes to post there."""
    yield settings.get("url")
    yield from map(str, (settings.get("headers") or {}).values())


def _allow_only(settings: Settings, keys: Collection[str]) -> None:
    for key, value in settings.items():
        if key not in keys and value is not None:
            raise BadField(str(key), "A member cannot set this. Leave it out, or ask an admin.")


def _validated(kind: Any, settings: Settings) -> Any:
    try:
        return kind.model_validate({key: value for key, value in settings.items() if value is not None})
    except ValidationError as error:
        key, _, reason = describe_mistakes(error)[0].partition(": ")
        raise BadField(key, reason[:1].upper() + reason[1:]) from None


def _in_full(user: str, names: list[str]) -> list[str]:
    return [full_name(user, name) for name in names]
