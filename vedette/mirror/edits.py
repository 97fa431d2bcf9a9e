"""A stored object as today's settings would have read it, so that an edit or an upgrade is no change."""

import difflib
from collections.abc import Collection
from typing import Any

from vedette.formats.diff import show_value
from vedette.formats.sentences import split_at_stops
from vedette.mirror.values import is_empty, is_same

Parts = dict[str, Any]  # an item's title, body, url and fields
TEXTS = ("title", "body", "url")


def as_read_now(stored: Parts, reread: Parts | None, new: Parts, may_lack: Collection[str]) -> Parts:
    """It differs from `new` only in what was watched before. `may_lack` names what the edit did not take away."""
    parts = {name: stored[name] for name in may_lack if name in stored}
    for name, value in new.items():
        if reread is None or name not in reread or (name in stored and is_same(stored[name], value)):
            parts |= {name: stored[name]} if name in stored else {}
        elif name in stored and is_same(stored[name], reread[name]):
            parts[name] = stored[name]
        elif name in TEXTS:
            parts[name] = _watched_text(reread[name], value, "\n".join(map(show_value, stored.values())))
        else:
            was_watched = name in stored or any(_has_moved(stored, reread, old, name) for old in stored)
            parts[name] = reread[name] if was_watched else value
    return parts


def _has_moved(stored: Parts, reread: Parts, old_name: str, name: str) -> bool:
    has_left = old_name not in reread or not is_same(stored[old_name], reread[old_name])
    return has_left and is_same(stored[old_name], reread[name]) and not (old_name in TEXTS and is_empty(reread[name]))


def _watched_text(reread: str, new: str, watched: str) -> str:
    """What nobody watched made no version, so its stored form may be stale: a difference there says nothing."""
    before, after = split_at_stops(reread), split_at_stops(new)
    known = set(split_at_stops(watched))

    def was_watched(line: str) -> bool:
        return line in watched or any(each in line for each in known if len(each) > len(line) / 2)

    lines: list[str] = []
    counts = [0, 0]
    for operation, start, end, new_start, new_end in difflib.SequenceMatcher(None, before, after).get_opcodes():
        touched = before[start:end] or before[max(start - 1, 0) : start + 1]
        is_real = operation != "equal" and any(map(was_watched, touched))
        lines += before[start:end] if is_real else after[new_start:new_end]
        counts[is_real] += operation != "equal"
    stale, real = counts
    return new if not real else "\n".join(lines) if stale else reread
