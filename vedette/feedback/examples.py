"""A labelled change, as one of a watch's `examples:`."""

import re

from vedette.core.domain import Change
from vedette.core.text import one_line
from vedette.evaluators.judge.prompt import item_text

LONGEST_EXAMPLE = 300
_PRIVATE_CHARACTERS = re.compile("[\ue000-\uf8ff]")  # the config's reader takes some for its own


def example_of(change: Change) -> str:
    item = change.item
    prose = change.kind != "updated" and " ".join(filter(None, [item.title, item.body]))
    return one_line(_PRIVATE_CHARACTERS.sub("", prose or item_text(change)), LONGEST_EXAMPLE) or item.id
