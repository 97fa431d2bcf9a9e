"""A page that has suddenly become something else is a failed poll, until that has lasted."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta

from vedette.core.domain import Item
from vedette.core.text import one_line
from vedette.sources.base import Cursor, Fetch, SourceError
from vedette.sources.html import main_text
from vedette.sources.page.reader import PageReader, Part
from vedette.sources.page.walls import LONGEST_WALL, Wall, likely_wall, plain_wall, tells_its_state, wall_by_heading
from vedette.sources.web.documents import format_of

_MOST_TAGS_OF_WALL = 20_000  # so that a huge page is refused without being read
_ERROR_LASTS = timedelta(days=1)
_COLLAPSE_LASTS, _COLLAPSE_POLLS = timedelta(hours=1), 3  # whichever comes first
_SHRINKS_BY, _SHORTEST_TO_SHRINK = 5, 300
_LONGEST_STATE = 40  # such as "Open" or "Closed", which may be all of a page and its title too


class Doubted(SourceError):
    """`cursor` counts the doubt, and makes the next poll read the page afresh."""

    def __init__(self, message: str, cursor: Cursor) -> None:
        super().__init__(message)
        self.cursor = cursor | {"validators": {}, "received": None, "markup": None}


def require_the_page(reader: PageReader, part: Part, look_up: Callable[[], Item | None], fetch: Fetch) -> None:
    """Raises unless `part` can be taken for the page itself."""
    if len(part.text) > LONGEST_WALL:
        return
    stored = look_up()
    former = stored.body if stored else ""
    if former and 2 * _kept(former, part.text) > len(former):
        return
    wall, words = _wall(reader, stored)
    if stored and wall == Wall.ERROR == wall_by_heading(stored.title, former):
        return  # it has been believed already
    # What a selector names may rightly be empty, and it shows that the page around it is there.
    is_whole = not (reader.select or reader.config.path)
    has_shrunk = not part.text or (len(former) >= _SHORTEST_TO_SHRINK and _SHRINKS_BY * len(part.text) < len(former))
    if stored and wall == Wall.ERROR and not has_shrunk and _is_news(reader, part, stored):
        return
    is_gone = stored and former and (has_shrunk or _is_another_page(part, stored))
    if wall is None and not (is_whole and is_gone and fetch.cursor):  # an edit may have shrunk it
        return
    kind = wall.name if wall else "collapse"
    doubt = fetch.cursor.get("doubt") or {}
    doubt = doubt if doubt.get("kind") == kind else {"kind": kind, "since": fetch.now.isoformat(), "polls": 0}
    polls, age = doubt["polls"] + 1, fetch.now - datetime.fromisoformat(doubt["since"])
    if (wall == Wall.ERROR and age >= _ERROR_LASTS) or (
        not wall and (age >= _COLLAPSE_LASTS or polls >= _COLLAPSE_POLLS)
    ):
        return
    left = f'The page now says only "{one_line(part.text, 80)}"' if part.text else "The page is empty"
    message = _message(wall, words) if wall else f"{left}, which may be a fault. If it stays so, that is reported."
    raise Doubted(message, fetch.cursor | {"doubt": doubt | {"polls": polls}})


def cause_of_failure(reader: PageReader, error: SourceError) -> SourceError:
    """A selector that matches nothing is seldom the real cause."""
    wall, words = _wall(reader, None)
    if wall is None:
        return error
    return SourceError(f"{error} It reads like an error page: {words}" if wall == Wall.ERROR else _message(wall, words))


def _is_news(reader: PageReader, part: Part, stored: Item) -> bool:
    return part.title == stored.title and tells_its_state(reader.tree, part.title, stored.body)


def _is_another_page(part: Part, stored: Item) -> bool:
    """Not a word of its title is left, and no line. That tells a wall in any language."""
    was, now = (set(re.findall(r"\w+", title.casefold())) for title in (stored.title, part.title))
    return bool(was) and was.isdisjoint(now) and len(part.text) > _LONGEST_STATE and not _kept(stored.body, part.text)


def _wall(reader: PageReader, stored: Item | None) -> tuple[Wall | None, str]:
    if format_of(reader.reply) != "HTML" or reader.reply.body.count(b"<") > _MOST_TAGS_OF_WALL:
        return None, ""
    tree = reader.tree
    text, heading = main_text(tree), tree.css_first("title")
    title = heading.text(strip=True) if heading else ""
    wall = plain_wall(tree, reader.reply.url, title, text)
    if not wall and stored and stored.body and not reader.select:
        wall = likely_wall(tree, text, stored.body)
    is_usual_title = stored is not None and title == stored.title
    return wall, one_line(text if is_usual_title else title or text, 60)


def _kept(former: str, text: str) -> int:
    lines = set(text.splitlines())
    return sum(len(line) + 1 for line in former.splitlines() if line in lines)


def _message(wall: Wall, words: str) -> str:
    what, remedy = wall.value
    quoted = f' ("{words}")' * bool(words)
    return f"The server sent {what}{quoted} in place of the page. {remedy}"
