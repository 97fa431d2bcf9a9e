"""Members who watch one address share its polls and answers, and nothing else."""

import threading

import pytest
import sqlalchemy as sa

from tests.members.conftest import step
from tests.support.feeds import entry, rss
from tests.support.model_server import completion, verdict
from tests.support.server import Gate, Reply
from vedette.config.load import load_config
from vedette.core.domain import Role, Stage, StopCause
from vedette.core.names import MEMBERS
from vedette.db.tables import evaluations, holds, object_versions, objects, polls
from vedette.engine.runner import drain_stage
from vedette.engine.startup import open_project
from vedette.holds.state import skip_held
from vedette.stops.state import stop
from vedette.users.views import view_of


def test_one_fetch_and_one_payment_serve_all(project, ann, bob, shop, model):
    project.configure(model=model.config(), preferences="The operator's own tastes.")
    ann.watch(shop.url, condition="The price changes.")
    bob.watch(shop.url, "prices", {"every": "15m"}, condition="The price changes.")
    project.run()
    model.script = [lambda request: completion(verdict(True))]
    shop.price(12)
    project.wait(minutes=16)
    project.run()

    assert (shop.fetches, len(model.requests)) == (2, 1)
    assert ann.diffs == bob.diffs == [step(10, 12)]
    assert [(each["watch"], each["source"], each["owner"]) for each in bob.heard] == [("prices", "prices", "bob")]
    assert b"own tastes" not in model.requests[0].body


def test_a_login_is_never_shared_stored_in_the_clear_or_repeated_in_an_error(project, ann, bob, shop, receiver):
    secret = {"headers": {"X-Api-Key": "s3cret-of-${HOME}"}}
    for each in (ann, bob):
        each.watch(shop.url, source=secret)
    ann.put("destinations", "hook", type="discord", url=receiver.url("/t0ken-in-the-path-of-a-webhook"))
    receiver.routes["/t0ken-in-the-path-of-a-webhook"] = lambda request: Reply(
        {"message": f"No {request.path} here"}, 400
    )
    project.run()
    assert [request.headers["X-Api-Key"] for request in shop.site.requests] == ["s3cret-of-${HOME}"] * 2
    shop.price(12)
    project.sync()
    shop.site.routes["/shop"] = lambda request: Reply(status=302, headers={"Location": "ftp://s3cret-of-${HOME}"})
    project.sync()

    stored = str(project.tables())
    assert "No /***" in stored
    assert "s3cret" not in stored
    assert "t0ken" not in stored


def test_a_new_watch_starts_from_its_own_baseline(project, ann, bob, shop):
    ann.watch(shop.url)
    project.run()
    shop.price(11)  # nobody has seen this yet
    bob.watch(shop.url)
    project.run()
    assert (ann.diffs, bob.diffs) == ([step(10, 11)], [])

    shop.price(12)
    project.sync()
    assert bob.diffs == [step(11, 12)]


def test_a_poll_that_began_before_a_watch_is_not_its_baseline(project, ann, bob, shop):
    ann.watch(shop.url)
    shop.site.script = [gate := Gate(shop.site.routes["/shop"])]
    running = threading.Thread(target=drain, args=(project,))
    running.start()
    gate.wait_until_reached()
    shop.price(11)
    bob.watch(shop.url)
    gate.opened.set()
    running.join()
    project.run()

    assert (ann.diffs, bob.diffs) == ([step(10, 11)], [])


def test_a_new_watch_hears_of_no_deletion_that_was_under_way(project, ann, bob, site):
    listing = {"type": "rest", "url": site.url("/list"), "list_every": "1m"}
    site.routes["/list"] = [{"id": number} for number in range(4)]
    ann.watch(None, source=listing, changes=["deleted"])
    project.run()
    site.routes["/list"] = [{"id": number} for number in range(3)]
    bob.watch(None, source=listing, changes=["deleted"])
    for _ in range(2):
        project.wait(minutes=16)
        project.run()

    assert ([each["object"]["id"] for each in ann.heard], bob.heard) == (["3"], [])


def test_another_interval_loses_no_change(project, ann, shop):
    ann.watch(shop.url, source={"every": "1d"})
    project.run()
    shop.price(11)
    ann.watch(shop.url, source={"every": "1h"})
    project.run()
    shop.price(12)
    project.wait(minutes=61)
    project.run()

    assert ann.diffs == [step(10, 11), step(11, 12)]
    assert project.column("SELECT status FROM polls ORDER BY id") == ["parked", "active"]


def test_a_source_is_polled_until_its_last_watch_has_stopped_or_gone(project, ann, bob, member, shop):
    eve = member("eve")
    ann.watch(shop.url)
    bob.watch(shop.url, stop={"after_matches": 1})
    eve.watch(shop.url)
    project.run()
    with ann.editing() as (connection, opened):
        stop(connection, opened.config, StopCause.PAUSE, "Paused.", opened.now(), watch="ann/news")
    project.configure(language="English")  # an edit of the file parks nothing of theirs
    for price in (11, 12):
        shop.price(price)
        project.sync()
    assert [len(each.heard) for each in (ann, bob, eve)] == [0, 1, 2]

    eve.remove("watches", "news")
    project.sync()
    assert shop.fetches == 3

    bob.watch(shop.url, stop={"after_matches": 2})
    project.run()
    assert (bob.diffs[-1], shop.fetches) == (step(11, 12), 4)


def test_a_removed_watch_sends_nothing_more_and_its_name_starts_clean(project, ann, shop, receiver):
    ann.watch(shop.url, stop={"after_matches": 1})
    project.run()
    receiver.script = [Reply(status=429)]
    shop.price(11)
    project.sync()
    assert project.column("SELECT state FROM actions") == ["pending"]

    ann.remove("watches", "news")
    project.sync()
    assert shop.fetches == 2
    shop.price(12)
    ann.watch(shop.url, stop={"after_matches": 1})
    project.sync()
    shop.price(13)
    project.sync()

    assert ann.diffs == [step(10, 11), step(12, 13)]  # the first was refused, and never tried again
    assert project.rows("SELECT count(*) FROM evaluations WHERE watch = 'ann/news'") == [(1,)]


def test_each_member_has_their_own_say_in_a_flood(project, ann, bob, member, site):
    eve, listing = member("eve"), {"type": "rest", "url": site.url("/list")}
    site.routes["/list"] = [{"id": number, "price": number} for number in range(210)]
    for each, rule in ((ann, None), (bob, None), (eve, "item.price == 7")):
        each.watch(None, source=listing, where=rule)
    project.run()
    site.routes["/list"] = [{"id": number, "price": number * 7 + 7} for number in range(210)]
    project.sync()
    assert [len(each.heard) for each in (ann, bob, eve)] == [0, 0, 1]

    with ann.editing() as (connection, opened):
        [hold] = connection.scalars(holds.select()).all()
        skip_held(connection, hold, "No.", opened.now(), evaluations.c.turn == "ann")

    assert project.rows("SELECT watch, count(*) FROM evaluations WHERE status = 'held' GROUP BY 1") == [
        ("bob/news", 210)
    ]
    assert project.column("SELECT count(held_at) FROM holds") == [1]


def test_the_quota_of_one_members_key_rests_no_host(project, ann, bob, shop):
    shop.site.routes["/mine"] = Reply(status=429, headers={"Retry-After": "3600"})
    ann.watch(shop.site.url("/mine"), source={"headers": {"X-Api-Key": "spent-key"}})
    project.run()
    bob.watch(shop.url)
    project.run()

    assert shop.fetches == 1


def test_a_host_that_asks_members_to_wait_is_obeyed_and_the_config_goes_on(project, ann, bob, shop):
    shop.site.routes["/busy"] = Reply(status=429, headers={"Retry-After": "3600"})
    ann.watch(shop.site.url("/busy"))
    project.run()
    bob.watch(shop.url + "?bob")
    project.watch({"type": "page", "urls": [shop.url]})
    project.run()
    assert [request.path for request in shop.site.requests] == ["/busy", "/shop"]

    shop.site.routes["/busy"] = "<main>At rest.</main>"
    project.wait(minutes=61)
    project.run()
    assert "/shop?bob" in [request.path for request in shop.site.requests]


def drain(project):
    with open_project(load_config(project.path), project.now) as opened:
        drain_stage(opened, Stage.MIRROR, [MEMBERS])


def test_how_polls_went_before_a_watch_is_neither_its_success_nor_its_failure(project, ann, bob, shop):
    def seen_by_bob():
        with open_project(load_config(project.path), project.now) as opened:
            view = view_of(opened, Role.MEMBER, "bob")
            with view.database.read() as connection:
                poll = connection.execute(polls.select()).one()
        return poll.attempts, bool(poll.last_error), bool(poll.last_success_at)

    ann.watch(shop.url)
    project.run()
    shop.site.routes["/shop"] = Reply(status=500)
    for _ in range(4):
        project.wait(hours=2)
        project.run(exits=None)
    bob.watch(shop.url)
    assert seen_by_bob() == (0, False, False)
    project.run(exits=None)
    assert seen_by_bob() == (1, True, False)
    shop.price(11)
    project.wait(hours=2)
    project.run()
    assert seen_by_bob() == (0, False, True)


def test_an_entry_that_had_left_the_feed_before_a_watch_comes_back_without_its_old_text(project, ann, bob, site):
    def publish(**texts):
        site.routes["/feed"] = rss(*(entry(name, title=name, text=text) for name, text in texts.items()))
        project.sync()

    ann.watch(site.url("/feed"), source={"type": "feed"})
    publish(gone="Retracted words", stays="Present words")
    publish(stays="Present words")
    bob.watch(site.url("/feed"), source={"type": "feed"})
    project.run()
    publish(gone="Mended words", stays="Other words")
    publish(gone="Final words", stays="Other words")

    def told(member):
        return sorted((alert["object"]["title"], alert["change"]) for alert in member.heard)

    assert told(ann) == [("gone", "updated"), ("gone", "updated"), ("stays", "updated")]
    assert told(bob) == [("gone", "created"), ("gone", "updated"), ("stays", "updated")]
    assert ("Retracted" in str(ann.heard), "Retracted" in str(bob.heard)) == (True, False)
    with open_project(load_config(project.path), project.now) as opened:
        versions = sa.select(object_versions.c.version, object_versions.c.change).join(objects)
        with view_of(opened, Role.MEMBER, "bob").database.read() as connection:
            assert sorted(connection.execute(versions.where(objects.c.title == "gone"))) == [
                (1, "created"),
                (2, "updated"),
            ]


@pytest.mark.parametrize("intervals", [("1d", "10m"), ("10m", "1d")])
def test_another_interval_while_the_page_is_down_loses_and_repeats_nothing(project, ann, shop, intervals):
    ann.watch(shop.url, source={"every": intervals[0]})
    project.run()
    shop.site.routes["/shop"] = Reply(status=500)
    ann.watch(shop.url, source={"every": intervals[1]})
    project.run(exits=None)
    shop.price(11)
    project.wait(minutes=11)
    project.run(exits=None)
    project.run()
    shop.price(12)
    project.wait(hours=25)
    project.run()

    assert ann.diffs == [step(10, 11), step(11, 12)]
