"""Says which object each entry is, since real feeds repeat, change and leave out their ids."""

from collections import Counter

from vedette.core.clock import stamp
from vedette.core.domain import Item
from vedette.core.text import digest, index_key, one_line
from vedette.sources.base import Notes, Record
from vedette.sources.feed.parser import Entry, Feed
from vedette.sources.web.tracking_parameters import strip_tracking


def to_records(feed: Feed, more_parameters: list[str], warnings: Notes) -> list[Record]:
    # An entry's id is the shortest start of its (guid, link, text) that no other entry shares.
    entries: dict[tuple[str, str, str], Entry] = {}
    for entry in feed.entries:
        link = strip_tracking(entry.link, more_parameters)
        guid = strip_tracking(entry.guid, more_parameters) or link or _made_up_id(entry)
        entries.setdefault((guid, link, digest([entry.title, entry.body])[:12]), entry)
    uses = Counter(parts[:length] for parts in entries for length in (1, 2))

    if shared := [start[0] for start, count in uses.items() if len(start) == 1 and count > 1]:
        warnings.add(
            f"Several entries share an id, such as `{one_line(shared[0], 80)}`. Their links and text tell them apart."
        )
    records = []
    for parts, entry in entries.items():
        length = next((length for length in (1, 2) if uses[parts[:length]] == 1), 3)
        external_id = index_key(" ".join(dict.fromkeys(filter(None, parts[:length]))))
        records.append(_record(external_id, parts[1], entry, feed))
    return records


def _made_up_id(entry: Entry) -> str:
    return digest([entry.title or entry.body, entry.raw.get("published") or entry.raw.get("date_published")])[:16]


def _record(external_id: str, link: str, entry: Entry, feed: Feed) -> Record:
    published = entry.published or entry.updated
    item = Item(
        external_id,
        entry.title,
        entry.body,
        link,
        fields={"author": entry.author, "tags": entry.tags},
        # Publishers rewrite dates and media addresses without changing the entry.
        unhashed={"published": published and stamp(published), "enclosure": entry.enclosure, "feed": feed.title},
    )
    # The date tells a renumbered entry from a repeated one, so the stored date must follow the feed's.
    written_hash = int(digest(item.unhashed["published"])[:15], 16)
    fingerprint = digest([entry.title, entry.body])[:32]
    return Record(item, entry.raw, entry.updated or published, fingerprint, written_hash=written_hash, former_id="")
