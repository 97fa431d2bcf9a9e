"""The `rest` source: credentials, paging, fields and single objects."""

from base64 import b64encode
from itertools import count

import pytest

from tests.support.server import Reply, Server
from tests.support.workspace import VERSIONS

ROWS = [{"id": number, "title": f"row {number}"} for number in range(5)]
KEY = "hunter2/key+1"


@pytest.fixture
def project(sqlite_project):
    return sqlite_project


@pytest.fixture
def watch(project, site):
    def watch(answer, **settings):
        site.routes["/api"] = answer
        source = {"type": "rest", **({} if "objects" in settings else {"url": site.url("/api")}), **settings}
        project.watch(source, changes=["created", "updated", "deleted"])

    return watch


def ids(project):
    return sorted(project.column("SELECT external_id FROM objects WHERE deleted_at IS NULL"))


def two_from(start):
    return ROWS[int(start) :][:2]


def after(start):
    return int(start) + 2 if int(start) + 2 < len(ROWS) else None


def by_link(request):
    start = request.query.get("from", 0)
    link = f'</api?from=0>; rel="first", </api?from={after(start)}>; rel="next"'
    return Reply(two_from(start), headers={"Link": link} if after(start) else {})


def by_url(request):
    start = request.query.get("from", 0)
    return {"data": two_from(start), "next": after(start) and f"?from={after(start)}"}


def by_last_id(request):
    start = int(request.query.get("after", -1)) + 1
    return {"data": two_from(start), "has_more": bool(after(start))}


def by_graphql(request):
    start = request.json["variables"].get("after", 0)
    return {"data": two_from(start), "end": after(start)}


def by_page_with_404(request):
    start = 2 * int(request.query["p"])
    return {"data": two_from(start), "next": after(start)} if two_from(start) else Reply(status=404)


def with_empty_page(request):
    rows, token = {"": (ROWS[:1], "a"), "a": ([], "b"), "b": (ROWS[1:], "")}[request.query.get("t", "")]
    return {"data": rows, "next": token}


TOKEN = {"by": "token", "param": "t", "next": "next"}
PAGINGS = {
    "link": (by_link, None, 3),
    "url": (by_url, {"by": "url", "next": "next"}, 3),
    "last id": (by_last_id, {"by": "token", "param": "after", "next": "has_more && data[-1].id"}, 3),
    "body": (by_graphql, {"by": "token", "param": "variables.after", "next": "end"}, 3),
    "empty page": (with_empty_page, TOKEN, 3),
    "page": (lambda got: two_from(2 * int(got.query["p"]) - 2), {"by": "page", "param": "p"}, 4),
    "page from 0": (by_page_with_404, {"by": "page", "param": "p", "start": 0, "more": "next != null"}, 3),
    "offset": (lambda got: two_from(got.query["o"]) or Reply(status=204), {"by": "offset", "param": "o"}, 4),
}


@pytest.mark.parametrize("kind", PAGINGS)
def test_each_kind_of_paging_reads_every_page_once(project, site, watch, kind):
    answer, paging, requests = PAGINGS[kind]
    body = {"query": "{ rows { id } }", "variables": {}} if kind == "body" else None
    watch(answer, paging=paging, records="data || @" if kind != "empty page" else "data", body=body)
    project.sync()
    assert (ids(project), len(site.requests)) == (list("01234"), requests)


def test_a_window_deletes_nothing_and_reads_one_page(project, site, watch):
    watch(by_link, paging={"by": "none"})
    project.sync()
    site.routes["/api"] = Reply([])
    project.sync()
    project.sync()
    assert ids(project) == ["0", "1"]


fresh = count(1)


@pytest.mark.parametrize(
    ("answer", "paging", "said"),
    [
        ({"data": ROWS, "next": "same"}, TOKEN, "page 2 leads to one that was already read"),
        ({"data": ROWS, "next": "/api"}, {"by": "url", "next": "next"}, "page 1 leads to one"),
        ({"data": ROWS}, {"by": "page", "param": "ignored"}, "the same page again"),
        (lambda _: {"data": [{"id": 1, "n": next(fresh)}], "next": next(fresh)}, TOKEN, "the same page again"),
        (lambda _: {"data": [], "next": next(fresh)}, TOKEN, "100 pages in a row were empty"),
        (lambda _: {"data": [{"id": next(fresh)}], "next": next(fresh)}, TOKEN, "over the limit of 110 pages"),
        ({"data": ROWS, "next": {"href": "x"}}, TOKEN, "neither text nor a number"),
        ({"data": ROWS, "next": "a"}, {**TOKEN, "next": "nxt"}, "the response has `next`"),
        ({"data": ROWS, "meta": {"nextCursor": "a"}}, {**TOKEN, "next": "next_cursor"}, "has `meta.nextCursor`"),
        ({"data": ROWS}, {**TOKEN, "more": "has_mor"}, "neither true nor false"),
        (
            {"error": "x", "code": 1},
            None,
            "No list of records is at `data` of the response, whose keys are error, code",
        ),
        ("<html>Log in</html>", None, "not JSON"),
        (Reply({"error": "no such field"}, 400), None, "no such field"),
    ],
)
def test_a_listing_that_cannot_end_well_fails_with_its_cause(project, watch, monkeypatch, answer, paging, said):
    monkeypatch.setattr("vedette.sources.rest.listing.MOST_PAGES", 110)
    watch(answer, paging=paging, records="data")
    assert said in project.vedette("check", exits=1).output


AUTHS = [
    ({"token": KEY}, lambda got: got.headers["Authorization"] == f"Bearer {KEY}"),
    ({"token": KEY, "header": "X-Key"}, lambda got: got.headers["X-Key"] == KEY),
    ({"token": KEY, "param": "k"}, lambda got: got.query.get("k") == KEY),
    (
        {"user": "me", "password": KEY},
        lambda got: got.headers["Authorization"] == "Basic " + b64encode(f"me:{KEY}".encode()).decode(),
    ),
]


@pytest.mark.parametrize(("auth", "is_known"), AUTHS)
def test_credentials_reach_every_page_and_no_other_origin(project, site, watch, auth, is_known):
    watch(lambda request: by_link(request) if is_known(request) else Reply(status=401), auth=auth)
    shown = project.sync()
    assert len(ids(project)) == 5
    with Server() as other:
        other.routes["/"] = ROWS
        site.routes["/api"] = Reply(ROWS, headers={"Link": f'<{other.url()}>; rel="next"'})
        assert "another origin" in project.sync(exits=1)
        assert other.requests == []
        site.routes["/api"] = lambda request: Reply(status=307, headers={"Location": other.url(request.path)})
        shown += project.sync(exits=1)
        site.routes["/api"] = Reply(status=307, headers={"Location": other.url()})
        project.sync()
        assert other.requests
        assert not any(is_known(request) for request in other.requests)
    site.routes["/api"] = lambda request: Reply(f"{request.path} {request.headers.values()[::-1]}", 400)
    shown += project.sync(exits=1) + str(project.rows("SELECT * FROM poll_runs"))
    assert "hunter2" not in shown
    assert b64encode(f"me:{KEY}".encode()).decode() not in shown


def test_a_key_that_the_api_repeats_is_not_stored_and_a_new_one_silences_nothing(project, watch):
    def echo(title):
        return lambda request: [{"id": 1, "title": title, "self": request.path}]

    watch(echo("a"), auth={"token": KEY, "param": "k"})
    project.sync()
    watch(echo("b"), auth={"token": "hunter2-new", "param": "k"})
    project.sync()
    assert project.alerts() == [("1", "updated")]
    assert "hunter2" not in str(project.contents(VERSIONS))


def test_fields_by_path_and_which_of_them_make_an_update(project, site, watch):
    row = {"shop": "a", "n": 1, "name": "Tea", "html": "<p>Green &amp; <b>hot</b></p>", "Unit Price": 2, "views": 1}
    settings = {"key": ["shop", "n"], "ignore": "views", "updated_at": "at", "deleted": "gone"}
    watch(lambda _: [row], fields={"title": "name"}, **settings)
    row["at"] = "2026-01-01T09:00:00+09:00"
    project.sync()
    row |= {"views": 2, "at": 1767225601000}
    project.sync()
    assert project.item("a|1").items() >= {"title": "Tea", "unit_price": 2}.items()
    watch(lambda _: [row], fields={"body": "html_text(html)", "price": '"Unit Price"'}, **settings)
    project.sync()
    assert project.item("a|1") == {"id": "a|1", "title": "", "body": "Green & hot", "url": "", "price": 2}
    row |= {"Unit Price": 1, "at": "2025-12-31 23:00"}  # from a replica that lags
    project.sync()
    assert project.alerts() == []
    row |= {"gone": True, "at": "2026-01-02"}
    project.sync()
    assert project.alerts() == [("a|1", "deleted")]


def test_odd_records_hold_up_no_other_delete_nothing_and_do_not_flap(project, site, watch):
    watch([{"id": "old", "tags": []}], list_every="1h", fields={"tags": "length(tags)"}, paging={"by": "link"})
    project.sync()
    odd = [None, {"tags": []}, {"id": "bad", "tags": 3}, {"id": 2**70, "tags": "\0"}, {"id": "twin", "tags": "a"}]
    site.routes["/api"] = Reply(odd, headers={"Link": '</more>; rel="next"'})
    site.routes["/more"] = [{"id": "twin", "tags": "bb"}]
    project.sync(exits=1)
    said = project.sync(exits=1)
    assert all(words in said for words in ("not a JSON object", "nothing at `id`", "`length(tags)` fails"))
    assert "Two records have the key `twin`" in project.vedette("check", exits=1).output
    assert sorted(project.alerts()) == [(str(2**70), "created"), ("twin", "created")]


def test_single_objects_each_have_their_own_poll(project, site, watch):
    site.routes |= {"/a": {"order": {"state": "open"}}, "/b": {"order": {"state": "open"}}}
    a, b, misspelt = (site.url(path) for path in ("/a", "/b", "/c"))
    watch(None, objects=[a, b, misspelt], records="order")
    assert "404" in project.sync(exits=1)
    assert project.count("polls") == 3
    watch(None, objects=[a, b], records="order")
    site.routes |= {"/a": {"order": {"state": "paid"}}, "/b": {"error": "try later"}}
    assert "No single object is at `order`" in project.sync(exits=1)
    del site.routes["/b"]
    project.sync()
    assert project.alerts() == [(a, "updated")]
    project.sync()
    site.routes["/b"] = {"order": {"state": "open"}}
    project.sync()
    assert project.alerts() == [(a, "updated"), (b, "deleted"), (b, "created")]


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"objects": "http://127.0.0.1/a", "url": "http://127.0.0.1/"}, "either `url:`"),
        ({"objects": "http://127.0.0.1/a", "list_every": "1d"}, "these take no"),
        ({"url": "http://127.0.0.1/?s={since}"}, "Move its parameter"),
        ({"params": {"s": {"since": None}}}, "Put braces in quotes"),
        ({"params": {"s": "{since}"}}, "updated_at: `{since}` needs"),
        ({"overlap": "1m"}, "overlap: this key needs"),
        ({"paging": {"by": "token", "param": "t"}}, "paging.next: this key is required"),
        ({"paging": {"by": "link", "param": "t"}}, "paging.param: this key has no use"),
        ({"auth": {"token": KEY, "user": "me"}}, "write `token:`"),
        ({"fields": {"a": "order-id"}}, "not a JMESPath expression"),
    ],
)
def test_mistakes_in_the_settings_name_their_key(project, watch, settings, said):
    watch(None, **settings)
    assert said in project.sync(exits=2)


def test_a_record_without_a_title_goes_by_its_name_and_shows_its_fields(project, watch):
    watch([{"id": 1, "name": "Tea", "Unit Price": 2}])
    said = project.vedette("check").output
    assert "1: Tea" in said
    assert "unit_price = 2" in said
