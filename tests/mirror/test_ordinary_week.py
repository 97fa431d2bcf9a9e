"""A seeded week of cosmetic rewrites, bad listings and edits, mixed with real changes. Only those alert, each once."""

import itertools
import random
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from tests.support.feeds import entry, feed_source, rss
from tests.support.listings import Csv, Json, Rest, Sql

OPENED = datetime(2026, 3, 4, 9, 30, tzinfo=UTC)
TIMES = ["%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%SZ", "%Y-%m-%dT%H:%M:%S.000+00:00"]


class Table:
    def __init__(self, listing, chance):
        self.listing, self.chance, self.exports = listing, chance, itertools.count()
        self.time, self.price, self.added, self.order, self.edit = TIMES[0], int, [], 1, {}

    @property
    def settings(self):
        return self.listing.settings | self.edit

    def rewrite(self):
        self.time, self.price = self.chance.choice(TIMES), self.chance.choice([int, float, str])
        self.order = self.chance.choice([1, -1])
        self.added += [f"extra{len(self.added)}"] * self.chance.randrange(2)

    def edit_config(self):
        edits = [{}, {"ignore": ["note"]}, {"ignore": ["price", "opened"]}]
        edits += {
            Csv: [{"columns": {"body": "note"}}, {"text": ["price"]}, {"path": "exports/tick*.csv"}],
            Json: [{"columns": {"title": "note"}}],
            Rest: [{"fields": {"state": "status", "cost": "price"}}, {"auth": {"token": f"t-{self.chance.random()}"}}],
            Sql: [{"columns": {"body": "note"}}, {"query": "SELECT *, 1 AS one FROM things"}],
        }[type(self.listing)]
        self.edit = self.chance.choice(edits)

    def publish(self, texts, lacking=None):
        exported = OPENED + timedelta(days=next(self.exports))
        rows = [
            {"id": n, "title": f"Thing {n}", "status": text, "note": f"Note {n}", "price": self.price(10 + n)}
            | {"opened": f"{OPENED + timedelta(hours=n):{self.time}}", "exported_at": f"{exported:{self.time}}"}
            | dict.fromkeys(self.added, "eu")
            for n, text in texts.items()
        ]
        self.listing.publish([{k: v for k, v in row.items() if k != lacking} for row in rows[:: self.order]])

    def bad_listings(self, texts):
        kept = dict(list(texts.items())[:3])
        return self.chance.choice([[({}, None)] * 2, [(kept, None)] * 2, [(texts, "status")], [(texts, "title")]])


class Feed:
    def __init__(self, site, chance):
        self.site, self.chance, self.home, self.campaign, self.edit, self.token = site, chance, 0, "a", {}, "a" * 24

    @property
    def settings(self):
        return feed_source(self.site, f"/feed?token={self.token}", **self.edit)

    def rewrite(self):
        self.campaign = self.chance.choice("abc")

    def renumber(self):
        self.home += 1

    def edit_config(self):
        self.token = self.chance.choice("bcd") * 24
        self.edit = self.chance.choice([{}, {"strip_params": ["ref"]}, {"timezone": "Asia/Tokyo"}])

    def publish(self, texts, lacking=None):
        entries = [
            entry(
                f"{self.home}-{n}",
                f"https://site{self.home}.example/{n}?utm_campaign={self.campaign}",
                f"Thing {n}",
                text,
                pubDate=format_datetime(OPENED + timedelta(hours=n)),
            )
            for n, text in texts.items()
        ]
        self.site.routes["/feed"] = rss(*entries)

    def bad_listings(self, texts):
        return self.chance.choice([[({}, None)] * 2, [(dict(list(texts.items())[:3]), None)]])


@pytest.mark.parametrize("seed", [1, 2, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(3, 9))])
@pytest.mark.parametrize("kind", [Csv, Json, Rest, Sql, Feed])
def test_each_real_change_alerts_once_and_nothing_else_does(sqlite_project, site, receiver, kind, seed):
    project, chance = sqlite_project, random.Random(f"{kind.__name__} {seed}")
    world = Feed(site, chance) if kind is Feed else Table(kind(project, site), chance)
    texts = dict.fromkeys(range(1, 13), "calm")
    words = (f"word{n}x" for n in itertools.count())
    project.watch(world.settings, receiver)
    world.publish(texts)
    project.sync()

    for day in range(12):
        told, expected, happened = len(receiver.posted), [], []
        if chance.random() < 0.35:
            happened.append("a bad listing")
            for listed, lacking in world.bad_listings(texts):
                world.publish(listed, lacking)
                project.sync(exits=None)
        for what, odds in (("rewrite", 0.6), ("edit_config", 0.4), ("renumber", 0.25)):
            if chance.random() < odds and hasattr(world, what):
                happened.append(what)
                getattr(world, what)()
        # An entry with another id, link and text is another entry, to anyone.
        for number in chance.sample(sorted(texts), 0 if "renumber" in happened else chance.randrange(3)):
            texts[number] = next(words)
            expected.append(("updated", texts[number]))
        if chance.random() < 0.4:
            texts[len(texts) + 1] = next(words)
            expected.append(("created", texts[len(texts)]))
        project.watch(world.settings, receiver)
        world.publish(texts)
        project.sync(exits=None)

        said = [(alert["change"], alert["item"]) for alert in receiver.posted[told:]]
        got = [(change, item.get("status") or item.get("state") or item["body"]) for change, item in said]
        assert sorted(got) == sorted(expected), (day, happened, world.settings)
        diffs = [alert["diff"] for alert in receiver.posted[told:] if alert["change"] == "updated"]
        assert all(len(diff.splitlines()) == 2 for diff in diffs) or kind is Feed, diffs
