"""A page that has suddenly become something else is a failed poll, until that has lasted."""

from collections.abc import Callable
from datetime import datetime, timedelta

from vedette.core.domain import Item
from vedette.core.text import one_line
from vedette.sources.base import Cursor, Fetch, SourceError
from vedette.sources.html import main_text
from vedette.sources.page.reader import PageReader, Part
from vedette.sources.page.walls import LONGEST_WALL, Wall, likely_wall, plain_wall, wall_by_heading
from vedette.sources.web.documents import format_of

_ERROR_LASTS = timedelta(days=1)
_COLLAPSE_LASTS, _COLLAPSE_POLLS = timedelta(hours=1), 3  # whichever comes first
_SHRINKS_BY, _SHORTEST_TO_SHRINK = 5, 300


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
    wall, words = _wall(reader, former)
    if stored and wall == Wall.ERROR == wall_by_heading(stored.title, former):
        return  # it has been believed already
    # What a selector names may rightly be empty, and it shows that the page around it is there.
    is_whole = not (reader.select or reader.config.path)
    has_shrunk = not part.text or (len(former) >= _SHORTEST_TO_SHRINK and _SHRINKS_BY * len(part.text) < len(former))
    if wall is None and not (is_whole and former and has_shrunk and fetch.cursor):  # an edit may have shrunk it
        return
    kind = wall.name if wall else "collapse"
    doubt = fetch.cursor.get("doubt") or {}
    doubt = doubt if doubt.get("kind") == kind else {"kind": kind, "since": fetch.now.isoformat(), "polls": 0}
    polls, age = doubt["polls"] + 1, fetch.now - datetime.fromisoformat(doubt["since"])
    if (wall == Wall.ERROR and age >= _ERROR_LASTS) or (
        not wall and (age >= _COLLAPSE_LASTS or polls >= _COLLAPSE_POLLS)
    ):
        return
    left = f'Only "{one_line(part.text, 80)}" is left of the page' if part.text else "The page is empty"
    message = _message(wall, words) if wall else f"{left}, which may be a fault. If it stays so, that is reported."
    raise Doubted(message, fetch.cursor | {"doubt": doubt | {"polls": polls}})


def cause_of_failure(reader: PageReader, error: SourceError) -> SourceError:
    """A selector that matches nothing is seldom the real cause."""
    wall, words = _wall(reader, "")
    if wall is None:
        return error
    return SourceError(f"{error} It reads like an error page: {words}" if wall == Wall.ERROR else _message(wall, words))


def _wall(reader: PageReader, former: str) -> tuple[Wall | None, str]:
    if format_of(reader.reply) != "HTML":
        return None, ""
    tree = reader.tree
    text, heading = main_text(tree), tree.css_first("title")
    title = heading.text(strip=True) if heading else ""
    wall = plain_wall(tree, reader.reply.url, title, text)
    if not wall and former and not reader.select:
        wall = likely_wall(tree, text, former)
    return wall, one_line(title or text, 60)


def _kept(former: str, text: str) -> int:
    lines = set(text.splitlines())
    return sum(len(line) + 1 for line in former.splitlines() if line in lines)


def _message(wall: Wall, words: str) -> str:
    what, remedy = wall.value
    quoted = f' ("{words}")' * bool(words)
    return f"The server sent {what}{quoted} in place of the page. {remedy}"
