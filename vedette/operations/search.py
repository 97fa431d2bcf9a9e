"""What a search in the inbox finds: the objects that it names, and the changes that have its words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import sqlalchemy as sa

from vedette.core.domain import SHORT_ID, Item
from vedette.db.items import changes_in, with_content
from vedette.db.tables import Row, action_items, actions, evaluations, objects, polls
from vedette.db.tables.columns import Query

_QUOTES = '"“”„«»'
_TERM = re.compile(f"[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]|([^\\s{_QUOTES}]+)")
_ALERT_ID = re.compile(f"[0-9a-f]{{{SHORT_ID},}}")
_AT_ONCE = 200


def named_objects(connection: sa.Connection, search: str) -> set[int]:
    """Those of any age whose id it is, alone or as SOURCE:ID, or of whose alert it is the id."""
    wanted = search.strip().strip(_QUOTES)
    source, _, rest = wanted.partition(":")
    named, found = objects.alias(), set[int | None]()
    for spelling, of_source in ((wanted, sa.true()), (rest, polls.c.source == source)):
        for each in {spelling, spelling.upper(), spelling.lower()} - {""}:
            # By way of the polls, since the index starts with their source and scope.
            its = sa.select(named.c.id).filter_by(source=polls.c.source, scope=polls.c.scope, external_id=each)
            found.update(
                connection.scalars(sa.select(its.scalar_subquery()).select_from(polls).where(of_source).distinct())
            )
    if _ALERT_ID.fullmatch(wanted):
        told = sa.select(evaluations.c.object_id).select_from(evaluations.join(action_items).join(actions))
        found.update(connection.scalars(told.where(actions.c.dedupe_key.between(wanted, wanted + "g"))))
    return {each for each in found if each is not None}


def first_hits(connection: sa.Connection, changes: Query, search: str, most: int, *columns: str) -> list[Row]:
    """The rows that have every word and quoted phrase: before their change, after it, or in one of these columns.

    `changes` is a query for `with_content`.
    """
    terms = [_folded(phrase or word).split() for phrase, word in _TERM.findall(search)]
    patterns = [re.compile(r"\s+".join(map(re.escape, words))) for words in terms]

    def hits() -> Iterator[Row]:
        for rows in connection.execute(with_content(changes).execution_options(yield_per=_AT_ONCE)).partitions():
            for row, change in zip(rows, changes_in(connection, rows), strict=True):
                texts = _texts([change.item, change.previous, *(getattr(row, name) for name in columns)])
                searched = _folded("\0".join(texts))  # no phrase runs from one text into the next
                if all(pattern.search(searched) for pattern in patterns):
                    yield row

    return list(islice(hits(), most))


def _texts(values: Iterable[Any]) -> Iterator[str]:
    for value in values:
        if isinstance(value, Item):
            yield from _texts([value.id, value.title, value.url, value.body, value.fields])
        elif isinstance(value, dict):
            for name, each in value.items():  # as a diff shows it
                yield f"{name}: " + "\0".join(_texts([each]))
        elif isinstance(value, list):
            yield from _texts(value)
        elif value is not None:
            yield str(value)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
