"""Replays recorded replies of Notion's. The source never asks for comments, markdown or a title by itself."""

import json

import pytest

from tests.support.needs import sample_data
from tests.support.notion import Notion, page_id, typed
from tests.support.server import Reply


def recorded(*patterns):
    paths = [path for pattern in patterns for path in sorted(sample_data("api/notion").glob(f"{pattern}.json"))]
    assert len(paths) >= len(patterns)
    return [json.loads(path.read_bytes()) for path in paths]


def listing(*results):
    return {"object": "list", "results": list(results), "has_more": False, "next_cursor": None}


class Replay(Notion):
    def replay(self, part, body):
        """Answers the addresses that hold `part` with the body, and then with an empty last page."""

        def answer(request):
            if part in request.path:
                return listing() if "start_cursor" in f"{request.path}{request.body}" else body
            return listing() if "/children" in request.path else None

        self.interfere = answer


@pytest.fixture
def notion(sqlite_project):
    with Replay(sqlite_project.now) as notion:
        sqlite_project.watch(notion.source())
        yield notion


def test_every_listed_page_is_mirrored_as_plain_fields(notion, sqlite_project):
    # A search gives the same page objects, with more kinds of property than any recorded query.
    bodies = recorded("data_sources-query-*", "search-*")
    for body in bodies:
        notion.replay("/query", body)
        sqlite_project.sync()
    pages = {page["id"] for body in bodies for page in body["results"] if not page["in_trash"]}
    assert set(sqlite_project.column("SELECT external_id FROM objects WHERE version > 0")) == pages
    stored = [item.fields for item in sqlite_project.items()]
    assert {name for fields in stored for name, value in fields.items() if "{" in json.dumps(value)} <= {"place"}
    item = sqlite_project.item(recorded("data_sources-query-has-more-2")[0]["results"][0]["id"])
    assert (item["title"], item["rollup_number"], item["rollup_title"]) == ("Item 3", 72, ["Item 1", "Item 2"])
    assert item["rollup_date_array"] == ["2024-11-25T14:08:00Z", "1981-11-23T07:02:00Z"]


def test_long_texts_and_relations_are_read_in_full(notion, sqlite_project):
    mentions, customer, relation, empty = recorded("pages-[12]", "pages-properties-1", "pages-properties-empty-1")
    notion.script = [*recorded("databases-1"), listing(mentions, customer), relation]
    sqlite_project.sync()
    assert len(set(sqlite_project.item(customer["id"])["items_purchased"])) == 30
    pieces = mentions["properties"]["Description"]["rich_text"]
    assert sqlite_project.item(mentions["id"])["description"] == "".join(each["plain_text"] for each in pieces).strip()

    notion.put(1, "Emptied meanwhile", Parts=typed("relation", [{"id": "x"}] * 26))
    notion.replay("/properties/", empty)
    sqlite_project.sync()
    assert sqlite_project.item(page_id(1))["parts"] == []


def test_every_block_gives_its_text(notion, sqlite_project):
    sqlite_project.watch(notion.source(page_text=True))
    for number, body in enumerate(recorded("blocks-*")):
        body = body if "results" in body else listing(body)
        notion.replay(f"{notion.put(number, 'Page')}/children", body)
        sqlite_project.sync()
        text = sqlite_project.item(page_id(number))["body"]
        pieces = [piece for block in body["results"] for piece in block[block["type"]].get("rich_text", [])]
        assert all(word in text for piece in pieces for word in piece["plain_text"].split())
        assert (bool(text), "X-Amz" in text) == (bool(body["results"]), False)


def test_databases_and_data_sources_lead_to_their_query(notion, sqlite_project):
    for body in recorded("databases-*", "data_sources-[0-9]"):
        sqlite_project.watch(notion.source(**{body["object"]: body["id"]}))
        notion.script = [body, listing()]
        sqlite_project.sync()
        assert notion.requests[-1].path == f"/v1/data_sources/{body.get('data_sources', [body])[0]['id']}/query"


def test_every_error_is_told_in_notion_s_words(notion, sqlite_project):
    for body in recorded("error-*"):
        notion.script = [Reply(body, body["status"])]
        assert f"{body['code']}: {body['message'][:15]}" in sqlite_project.sync(exits=1)
