"""Which lines of a page's text each of some elements gave. Equal lines elsewhere must not be taken for them."""

import re
from collections.abc import Callable, Sequence

from selectolax.lexbor import LexborNode

_FIRST = 0x100000  # a plane for private use
_PIN = re.compile("[\U00100000-\U0010fffd]")


def line_spans(nodes: Sequence[LexborNode], lines: list[str], read: Callable[[], str]) -> dict[int, tuple[int, int]]:
    """By `mem_id`, of those that are read and share no line. It pins their edges in the tree, and reads that again."""
    pins = []
    for number, node in enumerate(nodes):
        node.insert_before(chr(_FIRST + 2 * number))
        node.insert_after(chr(_FIRST + 2 * number + 1))
        pins += [node.prev, node.next]
    pinned = read().splitlines() if nodes else []
    for pin in filter(None, pins):
        pin.decompose()

    edges, plain = {}, list[str]()
    for line in pinned:
        for found in _PIN.finditer(line):
            before, after = (_PIN.sub("", part).strip() for part in (line[: found.start()], line[found.end() :]))
            if not (before and after):
                edges[ord(found[0]) - _FIRST] = len(plain) + bool(before)
        plain += filter(None, [" ".join(_PIN.sub("", line).split())])
    if plain != lines:
        return {}
    spans = ((node.mem_id, edges.get(2 * number), edges.get(2 * number + 1)) for number, node in enumerate(nodes))
    return {key: (start, end) for key, start, end in spans if start is not None and end is not None and start < end}
