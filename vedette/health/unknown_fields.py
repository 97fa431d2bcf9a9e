"""The fields that the config names and that no item has. A rule on one would stay silent for ever."""

import difflib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import jmespath
import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.domain import PollStatus, Stage
from vedette.core.problem import UNKNOWN_FIELD, Problem
from vedette.core.text import field_name, one_line
from vedette.db.leases import is_leased
from vedette.db.project import Project
from vedette.db.tables import polls
from vedette.db.tables.operations import field_names
from vedette.mirror.field_names import mapped_fields
from vedette.mirror.seen_fields import FieldNames, Tree, first_unknown, names_by_source
from vedette.sources.factory import open_source
from vedette.sources.json_settings import JsonRecords

_STEP = r"""\.(\w+)\b(?!\s*\()|\[["']([^"']+)["']\]"""
_OF_ITEM = rf"(?<![\w.])(?:item|previous)\b(?P<steps>(?:{_STEP})*)"
# Other texts and comments are matched only to be passed over.
_MENTION = re.compile(
    rf"""(?P<negated>!\s*has\(\s*)?(?:["'](?P<tested>[^"']+)["']\s+in\s+)?{_OF_ITEM}"""
    r"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|//.*"""
)
_ENVELOPE = "envelope"  # a pushed record's paths can reach it, and it is not in the record


@dataclass(frozen=True)
class Mention:
    stage: Stage
    name: str  # of the source or the watch
    key: str  # where in its settings
    sources: Sequence[str]
    path: tuple[str, ...]
    is_of_record: bool = False  # and not of the item
    expects_absence: bool = False


@dataclass(frozen=True)
class UnknownField:
    mention: Mention
    path: tuple[str, ...]  # as far as its first unknown name
    nearest: str

    @property
    def message(self) -> str:
        mention, nearest = self.mention, ".".join([*self.path[:-1], self.nearest])
        return (
            f"`{mention.key}` names the field `{one_line('.'.join(self.path), 80)}`, which no item of "
            f"{', '.join(mention.sources)} has. The nearest is `{one_line(nearest, 80)}`."
        )


def unknown_field_problems(connection: sa.Connection, project: Project) -> Iterator[Problem]:
    for unknown in stored_unknown_fields(connection, project):
        mention = unknown.mention
        message = f"{unknown.message} Correct it, or if items may have it later, `vedette acknowledge {mention.name}`."
        # The rest of a listing that is being read may have it.
        is_read = is_leased(polls, project.now()) | polls.c.last_run_at.is_(None)
        is_open = sa.exists().where(polls.c.source.in_(mention.sources), polls.c.status == PollStatus.ACTIVE, is_read)
        is_lasting = not connection.scalar(sa.select(is_open))
        yield Problem(
            mention.stage, mention.name, UNKNOWN_FIELD, 1, message, is_lasting=is_lasting, can_be_acknowledged=True
        )


def stored_unknown_fields(connection: sa.Connection, project: Project) -> list[UnknownField]:
    mentions = list(_mentions(project.config))
    sources = sorted({source for mention in mentions for source in mention.sources})
    found = _unknown(project.config, mentions, names_by_source(connection, sources)) if sources else []
    return [each for each in found if all(_is_current(connection, project, name) for name in each.mention.sources)]


def fetched_unknown_fields(project: Project, fetched: Mapping[str, FieldNames]) -> list[UnknownField]:
    """For `check`, with the names that each source gives now."""
    with project.database.read() as connection:
        stored = names_by_source(connection, list(project.config.sources))
        known = {name: names for name, names in stored.items() if _is_current(connection, project, name)}
    for name, names in fetched.items():
        known.setdefault(name, FieldNames()).include(names)
    return list(_unknown(project.config, list(_mentions(project.config)), known))


def _is_current(connection: sa.Connection, project: Project, source: str) -> bool:
    """After an edit of the source, its fields are not known until it has been read again."""
    noted = sa.select(polls.c.scope, field_names.c.settings).join_from(field_names, polls)
    noted = noted.where(polls.c.source == source, polls.c.status != PollStatus.PARKED)
    if not (row := connection.execute(noted.order_by(polls.c.last_success_at.desc().nulls_last()).limit(1)).first()):
        return False
    if not project.file.target(source, row.scope):
        return False
    return row.settings is None or bool(row.settings == open_source(project.file, source, row.scope).settings_digest)


def _unknown(config: Config, mentions: Sequence[Mention], known: Mapping[str, FieldNames]) -> Iterator[UnknownField]:
    for mention in mentions:
        names = [known.get(source, FieldNames()) for source in mention.sources]
        trees = [each.records if mention.is_of_record else each.items for each in names]
        gaps = [gap for tree in trees if (gap := first_unknown(tree, _as_in(tree, mention)))]
        if len(gaps) < len(trees):  # one of the sources has it, or has no item yet
            continue
        place = max(place for place, _ in gaps)
        real, wrong = [name for at, names_there in gaps if at == place for name in names_there], mention.path[place]
        # Pushed items come one by one, so the first few say little about the fields of later ones.
        is_optional = mention.expects_absence or not all(config.sources[name].is_polled for name in mention.sources)
        if nearest := difflib.get_close_matches(wrong, real, n=1, cutoff=0.75 if is_optional else 0):
            yield UnknownField(mention, mention.path[: place + 1], nearest[0])


def _as_in(tree: Tree, mention: Mention) -> tuple[str, ...]:
    """A rule may spell a column as the source does."""
    first, *inner = mention.path
    return mention.path if mention.is_of_record or first in tree else (field_name(first), *inner)


def _mentions(config: Config) -> Iterator[Mention]:
    for name, source in config.sources.items():
        for key, written in mapped_fields(source):
            paths: list[tuple[str, ...]] = [(written,)]
            if isinstance(source, JsonRecords):
                paths = _paths_in(jmespath.compile(written).parsed)
            for path in paths:
                if source.is_polled or path[0] != _ENVELOPE:
                    yield Mention(Stage.MIRROR, name, key, [name], path, is_of_record=True)
        if source.happened_at:
            yield Mention(Stage.MIRROR, name, "happened_at", [name], tuple(source.happened_at.split(".")))
        for path, is_negated in _paths_of_rule("\n".join(state.when for state in source.states)).items():
            yield Mention(Stage.MIRROR, name, "states", [name], path, expects_absence=is_negated)
    for name, watch in config.watches.items():
        for key, rule in (("where", watch.where), ("stop.when", watch.stop.when)):
            for path, is_negated in _paths_of_rule(rule or "").items():
                yield Mention(Stage.RULES, name, key, watch.source, path, expects_absence=is_negated)


def _paths_of_rule(rule: str) -> dict[tuple[str, ...], bool]:
    """Each with whether the rule asks that it be absent."""
    paths: dict[tuple[str, ...], bool] = {}
    for match in _MENTION.finditer(rule):
        path = tuple(dotted or quoted for dotted, quoted in re.findall(_STEP, match["steps"] or ""))
        if path := path or tuple(filter(None, [match["tested"]])):
            paths[path] = paths.get(path, False) or bool(match["negated"])
    return paths


def _paths_in(node: Any) -> list[tuple[str, ...]]:
    """Of a JMESPath expression. Alternatives, as in `a || b`, say themselves that a field may be absent."""
    if node["type"] == "function_expression" and node["value"] != "not_null":
        return [path for child in node["children"] for path in _paths_in(child)]
    path, _ = _leading_names(node)
    return [path] if path else []


def _leading_names(node: Any) -> tuple[tuple[str, ...], bool]:
    """And whether the expression is no more than these, with any lists between them."""
    kind, children = node["type"], node["children"]
    if kind == "field":
        return (node["value"],), True
    if kind in ("identity", "current", "index", "slice"):
        return (), True
    if kind not in ("subexpression", "index_expression", "flatten", "projection", "filter_projection"):
        return (), False
    path: tuple[str, ...] = ()
    for child in children[:2] if kind == "filter_projection" else children:
        names, is_plain = _leading_names(child)
        path += names
        if not is_plain:
            return path, False
    return path, True
