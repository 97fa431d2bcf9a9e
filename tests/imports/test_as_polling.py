"""An import gives the versions that polling the same documents at the same times gives."""

import json
import re

import pytest

from tests.support.feeds import entry, rss
from tests.support.server import Reply
from tests.support.snapshots import history, told
from tests.support.workspace import Workspace

DAYS = [f"2025-03-{day:02}" for day in range(1, 9)]
PRICES = [
    {"a": 1, "b": 1, "c": 1, "d": 1},
    {"a": 2, "b": 1, "c": 1, "d": 1},
    {"a": 2, "c": 1, "d": 1, "e": 1},
    None,  # an error page
    {"a": 2, "c": 1, "d": 1, "e": 1},
    {"a": 1, "c": 1, "d": 1, "e": 1},
    {"a": 1, "b": 1, "c": 1, "d": 1, "e": 3},
    {"a": 1, "b": 1, "c": 1, "d": 5, "e": 3},
]
ERROR = "<html><title>502 Bad Gateway</title><h1>502 Bad Gateway</h1></html>"


def as_csv(prices, day):
    return "id,price,exported_at\n" + "".join(f"{key},{price},{day}T00:00:00Z\n" for key, price in prices.items())


def as_json(prices, day):
    return json.dumps([{"id": key, "price": price} for key, price in prices.items()])


def as_feed(prices, day):
    return rss(*(entry(key, f"https://example.com/{key}", key, f"Costs {n} €") for key, n in prices.items()))


def as_page(prices, day):
    lines = "".join(f"<p>The plan {key} costs {price} € a month, with support.</p>" for key, price in prices.items())
    return f"<html><meta charset=utf-8><title>Plans</title><main>{lines}</main><script>{day}</script></html>"


KINDS = {
    "files": (as_csv, ".csv", lambda url: {"type": "files", "path": "now.csv"}),
    "rest": (as_json, ".json", lambda url: {"type": "rest", "url": url, "list_every": "1h"}),
    "feed": (as_feed, ".xml", lambda url: {"type": "feed", "urls": [url]}),
    "page": (as_page, ".html", lambda url: {"type": "page", "urls": [url]}),
}


class Pair:
    """One project that has polled all along, and one that imports."""

    def __init__(self, kind, tmp_path, site):
        self.write, self.suffix, source = KINDS[kind]
        self.site = site
        self.polled, self.importing = Workspace(tmp_path / "polled"), Workspace(tmp_path / "importing")
        for project in (self.polled, self.importing):
            project.folder.mkdir()
            project.watch(source(site.url("/now")), changes=["created", "updated", "deleted"])

    def document(self, step):
        return ERROR if PRICES[step] is None else self.write(PRICES[step], DAYS[step])

    def poll(self, project, step):
        self.site.routes["/now"] = Reply(self.document(step), headers={"Content-Type": "text/html"})
        project.write("now.csv", self.document(step))
        project.set_time(f"{DAYS[step]}T00:00:01Z")
        project.sync(exits=None)

    def load(self, steps, folder="old"):
        for step in steps:
            self.importing.write(f"{folder}/saved-{DAYS[step]}{self.suffix}", self.document(step))
        requests = len(self.site.requests)
        result = self.importing.json("import", "things", "--folder", str(self.importing.folder / folder))
        assert len(self.site.requests) == requests
        return result


def meaning(project):
    """A baseline makes one version of a change and its new form, of which a later poll makes two."""
    found = [(row, item) for row, item in history(project) if row.silent != "resaved"]
    return [(item.id, row.change, row.seen_at.date(), item.content_hash) for row, item in found]


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_gives_the_same_versions(kind, tmp_path, site):
    pair = Pair(kind, tmp_path, site)
    for step in range(len(DAYS)):
        pair.poll(pair.polled, step)
    result = pair.load(range(len(DAYS)))

    assert told(pair.importing) == told(pair.polled)
    assert {row.change for row, _ in history(pair.importing)} >= {"created", "updated"}
    assert [each["snapshot"] for each in result["unreadable"]] == [f"saved-2025-03-04{pair.suffix}"]
    assert not re.search("the address|tried again|response", result["unreadable"][0]["error"])
    assert pair.importing.count("evaluations") == 0


@pytest.mark.parametrize(
    "kind", ["files", *(pytest.param(kind, marks=pytest.mark.thorough) for kind in ("rest", "feed", "page"))]
)
@pytest.mark.parametrize("imports_first", [True, False])
def test_before_or_after_the_first_poll_only_later_changes_alert(kind, imports_first, tmp_path, site):
    pair = Pair(kind, tmp_path, site)
    for step in range(len(DAYS)):
        pair.poll(pair.polled, step)
    pair.importing.set_time(f"{DAYS[6]}T00:00:00Z")
    if imports_first:
        pair.load(range(6))
    pair.poll(pair.importing, 6)
    if not imports_first:
        pair.load(range(6))
    pair.poll(pair.importing, 7)

    assert meaning(pair.importing) == meaning(pair.polled)
    assert pair.importing.alerts() == pair.polled.alerts()[-1:]


@pytest.mark.parametrize("parts", [([0, 1], [2, 4, 5, 6]), ([2, 4, 5, 6], [0, 1]), ([0, 6], [0, 1, 2, 4, 5, 6])])
def test_imports_of_other_periods_fit_together(parts, tmp_path, site):
    pair = Pair("feed", tmp_path, site)
    for step in range(7):
        pair.poll(pair.polled, step)
    for number, steps in enumerate(parts):
        pair.load(steps, f"part{number}")

    assert meaning(pair.importing) == meaning(pair.polled)
    assert {each.content_hash for each in pair.importing.items()} == {e.content_hash for e in pair.polled.items()}
