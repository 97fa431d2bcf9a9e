"""What a member can store, and what becomes of it."""

import pytest
import sqlalchemy as sa

from vedette.core.errors import BadField, Conflict, NotFound, StaleEdit
from vedette.db.tables import editions, member_entries
from vedette.members.store import put_entry, remove_entry

PAGE = {"type": "page", "urls": ["https://example.com/"]}
MAIL = {"type": "smtp", "host": "mail.example.com", "from": "a@example.com", "to": "b@example.com", "username": "a"}


def test_names_are_per_member_and_a_stale_edit_is_refused(ann, bob):
    first = ann.put("watches", "news", source=PAGE)
    bob.put("watches", "news", source=PAGE, title="Bob's")
    ann.put("watches", "news", source=PAGE, title="Edited")

    with ann.editing() as editing:
        with pytest.raises(StaleEdit):
            put_entry(*editing, "ann", "watches", "news", {"source": PAGE}, first.revision)
        with pytest.raises(StaleEdit):
            remove_entry(*editing, "ann", "watches", "news", first.revision)
        with pytest.raises(Conflict, match="already"):
            put_entry(*editing, "ann", "watches", "news", {"source": PAGE})
        with pytest.raises(NotFound):
            remove_entry(*editing, "eve", "watches", "news")
    assert [each.entries()["news"].settings["title"] for each in (ann, bob)] == ["Edited", "Bob's"]


def test_nothing_of_this_machine_or_of_the_config_can_be_named(project, ann, bob):
    project.configure(destinations={"ops": {"type": "file", "path": "ops.jsonl"}})
    bob.put("destinations", "chat", type="slack", url="https://example.com/hook")
    refused = [
        ("watches", {"source": {"type": "files", "path": "*.csv"}}, "type"),
        ("watches", {"source": {"type": "json:JSONDecoder"}}, "type"),
        ("watches", {"source": {"type": "feed", "urls_from": "list.txt"}}, "urls_from"),
        ("watches", {"source": PAGE | {"render": True, "browser": "./program"}}, "browser"),
        ("watches", {"source": PAGE | {"allow_private": True}}, "allow_private"),
        ("watches", {"source": PAGE, "run": "deploy"}, "run"),
        ("watches", {"source": PAGE, "priority": "high"}, "priority"),
        ("watches", {"source": PAGE, "notify": "ops"}, "notify"),
        ("watches", {"source": PAGE, "notify": "bob/chat"}, "notify.0"),
        ("watches", {"source": PAGE, "where": "item.id in lists.vendors"}, "where"),
        ("watches", {"source": "things"}, "source"),
        ("destinations", {"type": "file", "path": "out.jsonl"}, "type"),
        ("destinations", MAIL | {"token_command": "./token"}, "token_command"),
        ("briefings", {"cron": "0 8 * * *", "model": {"name": "other"}}, "model"),
    ]
    with ann.editing() as editing:
        for section, settings, field in refused:
            with pytest.raises(BadField) as error:
                put_entry(*editing, "ann", section, "mine", settings)
            assert error.value.field == field
    assert ann.entries() == {}


def test_a_destination_in_use_stays_and_a_removed_watch_leaves_its_briefings(ann):
    ann.watch("https://example.com/a", "a")
    ann.watch("https://example.com/b", "b")
    ann.put("briefings", "both", cron="0 8 * * *", watches=["a", "b"])
    ann.put("briefings", "one", cron="0 8 * * *", watches=["a"])

    with pytest.raises(Conflict, match="the watch `a`, the watch `b`"):
        ann.remove("destinations", "hook")
    assert ann.remove("watches", "a") == ["one"]

    assert {name: each.settings["watches"] for name, each in ann.entries("briefings").items()} == {"both": ["b"]}


def test_briefings_and_stop_dates_follow_an_edit_of_the_time_zone(project, ann, shop):
    def times():
        with ann.editing() as (connection, _):
            stops_at = connection.scalar(sa.select(sa.func.max(member_entries.c.stops_at)))
            return [each.hour for each in (connection.scalar(sa.select(editions.c.due_at)), stops_at)]

    project.configure(timezone="UTC")
    ann.watch(shop.url, stop={"at": "2099-01-01 12:00"})
    ann.put("briefings", "daily", cron="0 10 * * *")
    assert times() == [10, 12]
    project.configure(timezone="Asia/Tokyo")
    assert times() == [1, 3]
