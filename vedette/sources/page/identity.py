"""Says which object each entry of a list is, wherever it stands in the list."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from vedette.core.domain import Item
from vedette.core.text import digest, index_key
from vedette.sources.base import Record
from vedette.sources.page.noise.sieve import steady
from vedette.sources.page.reader import Part
from vedette.sources.web.tracking_parameters import strip_tracking

# A server that gets no cookie back writes a new session into every link.
_SESSION_PARAMETERS = ["phpsessid", "jsessionid"]
_SESSION_IN_PATH = re.compile(r";jsessionid=[^?#/]*", re.IGNORECASE)


def to_records(
    entries: dict[str, Part], page_url: str, labels: dict[str, Any], strip_params: list[str]
) -> list[Record]:
    records = []
    for external_id, entry in entries.items():
        key = _key(entry, strip_params)
        # An entry that is known by its text gets a new id when its age moves on, and is found again by this.
        fingerprint = digest(_key(replace(entry, title=steady(entry.title), text=steady(entry.text)), strip_params))[
            :32
        ]
        item = Item(external_id, entry.title, entry.text, key[0] or page_url, labels | entry.values)
        records.append(Record(item, {"html": entry.html} if entry.html else None, fingerprint=fingerprint))
    return records


def identified(entries: Iterable[Part], strip_params: list[str]) -> dict[str, Part]:
    """An entry's id is the shortest start of its (link, title, text) that no other entry shares."""
    keyed: dict[tuple[str, str, str], Part] = {}
    for entry in entries:
        keyed.setdefault(_key(entry, strip_params), entry)
    uses = Counter(key[:length] for key in keyed for length in (1, 2))

    by_id = {}
    for key, entry in keyed.items():
        length = next((length for length in (1, 2) if key[length - 1] and uses[key[:length]] == 1), 3)
        by_id[index_key(" ".join(filter(None, key[:length])))] = entry
    return by_id


def bare_link(link: str, strip_params: list[str]) -> str:
    return strip_tracking(_SESSION_IN_PATH.sub("", link), [*_SESSION_PARAMETERS, *strip_params])


def _key(entry: Part, strip_params: list[str]) -> tuple[str, str, str]:
    return bare_link(entry.link, strip_params), digest(entry.title)[:12], digest(entry.text)[:12]
