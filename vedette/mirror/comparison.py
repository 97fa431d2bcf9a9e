"""Compares a record with what is stored, and takes each difference for meaning or for form."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from vedette.core.domain import Absorbed, Item
from vedette.evaluators.rules.fields import RuleFields
from vedette.formats.diff import show_value
from vedette.mirror.edits import TEXTS, Parts, as_read_now
from vedette.mirror.form import Form, Suspect, may_be_timestamp
from vedette.mirror.values import is_empty, is_same, may_be_same
from vedette.sources.base import Record, Source

_ABSENT: Any = object()
_UNORDERED = ("tags", "labels", "categories", "keywords", "topics")
# A rule that names such a field would miss what it asks about.
COUNTS_IF_NAMED = (Absorbed.NEW_FIELD, Absorbed.TIMESTAMP)


@dataclass(frozen=True, slots=True)
class Stored:
    item: Item
    raw: Any
    missing: Sequence[str]  # the paths that the source no longer has, whose last known values the item keeps
    is_edited: bool = False  # it was read with other settings, or by another release
    is_relisted: bool = False  # and those may have fetched other data
    is_renumbered: bool = False


@dataclass(slots=True)
class Difference:
    before: Item  # the stored meaning in the record's form
    after: Item  # the record, with the last known value of what is missing
    missing: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)  # the paths whose meaning differs
    absorbed: dict[str, Absorbed] = field(default_factory=dict)  # by path
    suspects: list[Suspect] = field(default_factory=list)


def compare(stored: Stored, record: Record, source: Source[Any], rules: Sequence[RuleFields], form: Form) -> Difference:
    return _Comparison(stored, record, source, rules, form).run()


class _Comparison:
    def __init__(
        self, stored: Stored, record: Record, source: Source[Any], rules: Sequence[RuleFields], form: Form
    ) -> None:
        self._stored, self._record, self._source, self._rules, self._form = stored, record, source, rules, form
        self._found = Difference(stored.item, record.item)
        self._may_be_the_edit = False

    def run(self) -> Difference:
        stored, item, found = self._stored, self._record.item, self._found
        old, new = _parts(stored.item), _parts(item)
        old |= {name: stored.item.unhashed[name] for name in stored.missing if name in stored.item.unhashed}
        if stored.is_edited:
            old = self._without_edit(old, new)
        if old.get("body", item.body) != item.body:
            quiet, kinds = self._source.without_noise(Item(item.id, old.get("title", ""), old["body"]), item)
            old |= {"title": quiet.title, "body": quiet.body} if kinds else {}
            found.absorbed |= dict.fromkeys(map(str, kinds), Absorbed.NOISE)
        for name, former in self._form.renamed.items():
            if former in old and former not in new and name in new and name not in old:
                old[name] = old.pop(former)
                found.absorbed[former] = Absorbed.RENAMED_FIELD
        before, after = self._fields("", old, new)
        # Rules go on reading the last known value, while the judge and the diff see only what the source has.
        kept = {name: after.pop(name) for name in found.missing if name in after and name not in TEXTS}
        found.after = _item(item.id, after, kept | item.unhashed)
        unhashed = {name: value for name, value in (item.unhashed | stored.item.unhashed).items() if name not in new}
        found.before = _item(item.id, {n: value for n, value in before.items() if n not in kept}, unhashed | kept)
        return found

    def _without_edit(self, old: Parts, new: Parts) -> Parts:
        stored, source = self._stored, self._source
        if source.never_changes or (stored.raw is not None and stored.raw == self._record.raw and not stored.missing):
            parts = new
        else:
            item = source.reread(stored.item, stored.raw)
            reread = _parts(item) if item else None
            if reread and stored.missing:  # the stored raw form lacks something, so an empty field says nothing
                reread = {name: value for name, value in reread.items() if name in old or not is_empty(value)}
            is_explained = reread is not None and (source.rereads_any_edit or not stored.is_relisted)
            # A push is never a repeat of the whole source, so nothing could show it to be the edit's doing.
            self._may_be_the_edit = not is_explained and source.config.is_polled
            still_read = {*stored.missing, *(reread if reread and is_explained else old)}
            exact = {"body": item.body} if item and source.rereads_exactly else {}
            parts = as_read_now(old | exact, reread, new, still_read - self._record.item.unhashed.keys())
        for name in old.keys() | parts.keys():
            if old.get(name, _ABSENT) != parts.get(name, _ABSENT):
                self._found.absorbed[name] = Absorbed.SETTINGS
            if name not in old:  # the raw forms of other objects may be older than the field
                self._found.suspects.append(Suspect(Absorbed.NEW_FIELD, name, None, parts[name]))
        return parts

    def _fields(self, prefix: str, old: Parts, new: Parts) -> tuple[Parts, Parts]:
        before, after = {}, {}
        for name in new | old:
            was, now = old.get(name, _ABSENT), new.get(name, _ABSENT)
            if was != now or self._stored.missing:
                was, now = self._value(prefix + name, was, now)
            else:
                was = now  # 19 equals 19.0, but a diff would show both
            if was is not _ABSENT:
                before[name] = was
            if now is not _ABSENT:
                after[name] = now
        return before, after

    def _value(self, path: str, old: Any, new: Any) -> tuple[Any, Any]:
        """The value as it is shown before and after."""
        found, was_missing = self._found, path in self._stored.missing
        is_gone = new is _ABSENT or self._lost_its_column(path, old, new)
        if is_gone and (self._is_missing(path, old) or was_missing):  # it may be back under another name
            if self._may_be_the_edit and not was_missing:
                return self._absorb(path, Absorbed.SETTINGS, old, new)
            if not was_missing:
                found.absorbed[path] = Absorbed.MISSING_FIELD
            found.missing.append(path)
            return old, old
        if was_missing:
            found.absorbed[path] = Absorbed.RETURNED_FIELD
        if old == new and not isinstance(new, dict | list):
            return new, new
        is_new = old is _ABSENT or (not was_missing and self._gained_a_column(path, old, new))
        if is_new and self._is_form(Absorbed.NEW_FIELD, path, old, new, is_known=self._is_column(path)):
            return self._absorb(path, Absorbed.SETTINGS if self._may_be_the_edit else Absorbed.NEW_FIELD, old, new)
        if isinstance(old, dict) and isinstance(new, dict):
            return self._fields(f"{path}.", old, new)
        if kind := self._kind_of_form(path, None if old is _ABSENT else old, None if new is _ABSENT else new):
            return self._absorb(path, kind, old, new)
        if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
            pairs = [self._value(path, was, now) for was, now in zip(old, new, strict=True)]
            return [was for was, _ in pairs], [now for _, now in pairs]
        if self._may_be_the_edit and self._is_form(Absorbed.SETTINGS, path, old, new):
            return self._absorb(path, Absorbed.SETTINGS, old, new)
        found.changed.append(path)
        return old, new

    def _kind_of_form(self, path: str, old: Any, new: Any) -> Absorbed | None:
        source = self._source
        if isinstance(old, list) and isinstance(new, list):
            is_reordered = path in _UNORDERED and old != new and sorted(map(repr, old)) == sorted(map(repr, new))
            return Absorbed.SPELLING if is_reordered else None
        if is_same(old, new, source.timezone) or (path not in TEXTS and source.is_respelling(old, new)):
            return Absorbed.SPELLING
        if path == "url" and self._stored.is_renumbered:
            return Absorbed.RENUMBERED
        if may_be_same(old, new) and self._is_form(Absorbed.SPELLING, path, old, new):
            return Absorbed.SPELLING
        if may_be_timestamp(path, old, new) and self._is_form(Absorbed.TIMESTAMP, path, old, new):
            return Absorbed.TIMESTAMP
        return None

    def _is_missing(self, path: str, old: Any) -> bool:
        is_column = self._is_column(path)
        is_everywhere = self._is_form(Absorbed.MISSING_FIELD, path, old, None, is_known=is_column)
        return is_everywhere and (is_column or not any(rule.asks_if_absent(path) for rule in self._rules))

    def _is_column(self, path: str) -> bool:
        """Every row has a table's columns, so one row shows that one has come or gone."""
        return self._record.tabular and "." not in path

    def _is_form(self, kind: Absorbed, path: str, old: Any, new: Any, *, is_known: bool = False) -> bool:
        self._found.suspects.append(Suspect(kind, path, old, new))
        return is_known or self._form.has(kind, path)

    def _absorb(self, path: str, kind: Absorbed, old: Any, new: Any) -> tuple[Any, Any]:
        self._found.absorbed.setdefault(path, kind)
        is_named = kind in COUNTS_IF_NAMED and any(rule.names(path) for rule in self._rules)
        return old if is_named else new, new

    def _lost_its_column(self, path: str, old: Any, new: Any) -> bool:
        """What is made of a column is empty both when its cell is and when it is gone. Only the raw row tells."""
        if old is _ABSENT or old == new or not (is_empty(new) or (path in TEXTS and new in old)):
            return False
        was, now = self._stored.raw, self._record.raw
        if path in self._stored.missing:
            return not any(is_empty(cell) or is_same(cell, new) for cell in _only_in(now, was))
        return _is_but_for(old, new, _only_in(was, now))

    def _gained_a_column(self, path: str, old: Any, new: Any) -> bool:
        has_grown = old in new if path in TEXTS else old is None and new is not _ABSENT and not self._record.tabular
        return has_grown and _is_but_for(new, old, _only_in(self._record.raw, self._stored.raw))


def _only_in(raw: Any, other: Any) -> list[Any]:
    """The values, at any depth, whose keys the other lacks."""
    if not (isinstance(raw, dict) and isinstance(other, dict)):
        return []
    gone = [value for name, value in raw.items() if name not in other]
    return gone + [each for name, value in raw.items() for each in _only_in(value, other.get(name, {}))]


def _is_but_for(more: Any, less: Any, cells: list[Any]) -> bool:
    if is_empty(less):
        return not is_empty(more) and any(is_same(cell, more) for cell in cells)
    texts = set(map(show_value, cells))  # a body may join several
    return bool(cells) and is_same("\n\n".join(part for part in more.split("\n\n") if part not in texts), less)


def _parts(item: Item) -> Parts:
    return {**item.fields, "title": item.title, "body": item.body, "url": item.url}


def _item(external_id: str, parts: Parts, unhashed: dict[str, Any]) -> Item:
    fields = {name: value for name, value in parts.items() if name not in TEXTS}
    return Item(external_id, parts["title"], parts["body"], parts["url"], fields, unhashed)
