"""The `notion` source, against a simulation of the API."""

from contextlib import closing
from datetime import timedelta

import pytest

from tests.support.notion import (
    DATA_SOURCE,
    DATABASE,
    OTHER_DATA_SOURCE,
    TOKEN,
    Notion,
    block,
    error,
    hosted,
    page_id,
    typed,
)
from tests.support.workspace import VERSIONS
from vedette.config.load import load_config
from vedette.db.database import Database, database_url
from vedette.polling.events import store_event

WEBHOOK = {"secret": "secret_of_the_subscription"}


class Board(Notion):
    def __init__(self, project, receiver):
        super().__init__(project.now)
        self.project, self.receiver = project, receiver

    def watch(self, **settings):
        self.project.watch(self.source(**settings), self.receiver, changes=["created", "updated", "deleted"])
        return self.project

    def news(self, *, force=True, exits=0, **wait):
        """Polls, and gives the alerts since the last time."""
        self.project.wait(**wait)
        self.requests.clear()
        self.project.run(*["--force"] * force, exits=exits)
        news = sorted((alert["item"]["title"], alert["change"]) for alert in self.receiver.posted)
        self.receiver.requests.clear()
        return news

    def announce(self, *payloads):
        """Leaves the events as the endpoint does, and lets them be handled."""
        [poll] = self.project.column("SELECT id FROM polls")
        with closing(Database(database_url(load_config(self.project.path)))) as database, database.write() as writing:
            for payload in payloads:
                store_event(writing, poll, payload["id"], payload, self.now())
        return self.news(force=False)


@pytest.fixture
def notion(sqlite_project, receiver):
    sqlite_project.set_time("2026-03-04T02:30:00Z")
    with Board(sqlite_project, receiver) as board:
        yield board


@pytest.fixture
def pauses(monkeypatch):
    pauses = []
    monkeypatch.setattr("vedette.sources.notion.api.sleep", pauses.append)
    return pauses


def status(name):
    return typed("status", {"name": name})


def test_two_edits_in_one_minute_are_both_seen_and_neither_twice(notion):
    notion.put(1, "Draft")
    notion.watch().sync()
    notion.put(1, "First")
    assert notion.news() == [("First", "updated")]
    notion.put(1, "Second")
    assert notion.pages[page_id(1)]["last_edited_time"] == "2026-03-04T02:30:00.000Z"
    assert (notion.news(minutes=15), notion.news(), notion.news(days=1)) == ([("Second", "updated")], [], [])


def test_text_is_read_again_only_while_it_may_have_changed(notion):
    notion.put(1, "Plan", blocks=[block("One")])
    notion.watch(page_text=True).sync()
    nested = block("Two", block("Do", kind="to_do", checked=True), typed("image", hosted("a.png")))
    notion.put(1, blocks=[nested, typed("child_page", {"title": "Sub"}, children=[block("Its own")])])
    assert notion.news(minutes=15) == [("Plan", "updated")]
    assert notion.project.item(page_id(1))["body"] == "Two\n[x] Do\nhttps://files.example.com/a.png\nSub"
    assert (notion.news(days=1), notion.asked("blocks")) == ([], [])


def test_a_page_past_the_limits_is_cut_off_with_a_warning(notion):
    deep = block("bottom")
    for level in range(10):
        deep = block(f"level {level}", deep)
    notion.put(1, "Deep", blocks=[deep])
    notion.put(2, "Long", blocks=[block("x" * 2000)] * 101)
    output = notion.watch(page_text=True).vedette("check").output
    assert "`Deep` is too long" in output
    assert "`Long` is too long" in output


def test_an_edit_that_queries_show_late_is_not_lost(notion):
    notion.put(1, "Draft")
    notion.watch().sync()
    notion.project.wait(minutes=10, seconds=40)
    notion.lag = timedelta(minutes=2)
    notion.put(1, "Final")
    assert (notion.news(seconds=100), notion.news(minutes=15)) == ([], [("Final", "updated")])


def test_signatures_edit_times_ignored_and_new_properties_are_no_change(notion):
    edited = typed("last_edited_time", None)
    notion.put(1, "Plan", Files=typed("files", [hosted("a.pdf")]), Edited=edited, Views=typed("number", 1))
    notion.watch(ignore="Views").sync()
    notion.project.wait(hours=2)
    notion.put(1, Views=typed("number", 2), Status=status("New"))
    assert notion.news() == []
    assert notion.project.item(page_id(1))["files"] == ["https://files.example.com/a.pdf"]
    assert "Signature" not in str(notion.project.contents(VERSIONS))
    assert "`veiws`" in notion.watch(ignore="Veiws").vedette("check").output


def test_what_a_query_leaves_out_of_a_row_is_fetched(notion):
    related = [{"id": page_id(number)} for number in range(100, 130)]
    notion.put(1, "Plan", Parts=typed("relation", related), URL=typed("url", "https://example.com"))
    notion.partial, notion.page_size = {page_id(1)}, 20
    notion.watch().sync()
    item = notion.project.item(page_id(1))
    assert (item["title"], len(item["parts"]), item["url_property"]) == ("Plan", 30, "https://example.com")


def test_a_listing_goes_past_the_limit_of_one_query(notion):
    notion.most_rows, notion.page_size = 3, 2
    for number in range(8):
        notion.put(number, "Row")
        notion.project.wait(seconds=30)
    notion.watch().sync()
    assert notion.project.count("objects") == 8
    for number in range(10, 14):
        notion.put(number, "Imported")
    notion.project.wait(days=1)
    assert "More rows were created in the minute" in notion.project.sync(exits=1)


def test_a_row_edited_after_the_first_page_hides_no_other(notion):
    for number in range(1, 5):
        notion.put(number, "Row")
    notion.project.wait(hours=1)
    notion.page_size = 1
    notion.interfere = lambda request: b"start_cursor" in request.body and not notion.put(1, "Edited")
    notion.watch().sync()
    assert (notion.project.count("objects"), notion.news(hours=1)) == (4, [("Edited", "updated")])


def test_a_filter_of_two_levels_works_with_the_cursor_and_a_row_that_leaves_it_is_deleted(notion):
    wanted = [{"property": "Status", "status": {"equals": name}} for name in ("Open", "Blocked")]
    notion.put(1, "Leaves", Status=status("Open"))
    notion.put(2, "Enters", Status=status("Done"))
    notion.watch(filter={"or": [{"and": wanted[:1]}, wanted[1]]}).sync()
    notion.put(1, Status=status("Done"))
    notion.put(2, Status=status("Blocked"))
    assert notion.news() == [("Enters", "created")]
    assert (notion.news(days=1), notion.news()) == ([], [("Leaves", "deleted")])


def test_a_row_that_listings_lack_is_deleted_only_if_it_has_gone(notion):
    for number, title in enumerate(["Unlisted", "Moved", "Unshared", "Stays"]):
        notion.put(number, title)
    notion.watch(data_source=DATA_SOURCE).sync()
    notion.unlisted = {page_id(0)}
    notion.put(1, data_source=OTHER_DATA_SOURCE)
    del notion.pages[page_id(2)]
    assert (notion.news(days=1), notion.news()) == ([], [("Moved", "deleted"), ("Unshared", "deleted")])


def test_an_unreadable_page_stops_no_other_and_is_tried_again(notion, pauses):
    notion.watch(page_text=True).sync()
    notion.put(1, "Broken")
    notion.put(2, "Sound")
    notion.interfere = lambda request: page_id(1) in request.path and error(500, "internal_server_error")
    assert notion.news(hours=1, exits=1) == [("Sound", "created")]
    notion.interfere = lambda _: None
    assert notion.news(hours=1) == [("Broken", "created")]


def test_a_listing_under_way_waits_out_a_short_limit_and_a_passing_failure(notion, pauses):
    notion.put(1, "Row")
    faults = [error(503, "service_unavailable"), error(529, "service_overload", retry_after=7)]
    notion.interfere = lambda request: "query" in request.path and faults and faults.pop()
    notion.watch().sync()
    assert (pauses, notion.project.count("objects")) == ([7, 2], 1)


def test_events_fetch_only_their_pages_and_a_lagging_query_undoes_nothing(notion):
    notion.put(1, "Draft")
    notion.put(2, "Trashed")
    notion.watch(webhook=WEBHOOK).sync()
    notion.project.wait(minutes=5)
    notion.put(1, "First")
    notion.put(2, "Trashed")
    notion.project.wait(seconds=30)
    notion.lag = timedelta(seconds=25)
    notion.put(1, "Second")
    notion.trash(2)
    notion.put(3, "Elsewhere", data_source=OTHER_DATA_SOURCE)
    odd = {"id": "odd", "entity": {"type": "page", "id": "../users"}}
    events = [notion.event(2, "page.deleted"), notion.event(1), notion.event(1), notion.event(3), odd]
    assert notion.announce(*events) == [("Second", "updated"), ("Trashed", "deleted")]
    assert notion.asked("") == [f"/v1/pages/{page_id(number)}" for number in (2, 1)]
    assert (notion.news(), notion.news(minutes=5)) == ([], [])
    notion.trash(2, in_trash=False)
    assert notion.announce(notion.event(2, "page.deleted")) == [("Trashed", "created")]


def test_an_event_brings_in_no_row_that_the_filter_leaves_out(notion):
    notion.watch(webhook=WEBHOOK, filter={"property": "Status", "status": {"equals": "Open"}}).sync()
    notion.put(1, "Wanted", Status=status("Open"))
    notion.put(2, "Unwanted", Status=status("Done"))
    assert notion.announce(notion.event(1), notion.event(2)) == [("Wanted", "created")]


def test_a_database_is_named_by_its_link_and_gives_all_its_data_sources(notion):
    notion.databases = {DATABASE: [DATA_SOURCE, OTHER_DATA_SOURCE]}
    notion.put(1, "One")
    notion.put(2, "Two", data_source=OTHER_DATA_SOURCE)
    notion.watch(database=f"https://www.notion.so/acme/Tasks-{DATABASE.replace('-', '')}?v={'e' * 32}").sync()
    assert notion.project.count("objects") == 2


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"database": "Tasks"}, "not a Notion id"),
        ({"database": DATA_SOURCE}, "Connections"),
        ({"database": DATABASE, "data_source": DATA_SOURCE}, "either"),
        ({"filter": {"property": "Stauts", "status": {"equals": "Open"}}}, "Stauts"),
        ({"token": TOKEN + "x"}, "`token:`"),
    ],
)
def test_a_mistake_names_its_cause(notion, settings, cause):
    notion.put(1, "Row")
    result = notion.watch(**settings).vedette("check", exits=None)
    assert result.exit_code
    assert cause in result.output
    assert TOKEN not in result.output
