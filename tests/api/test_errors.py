"""Every refusal has one form, and says what to do."""

import pytest

from tests.support.api import calling, refusal, token_of
from tests.support.workspace import Workspace


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    project = Workspace(tmp_path_factory.mktemp("api"))
    project.watch()
    with calling(project) as client:
        yield client


@pytest.mark.parametrize(
    ("method", "path", "options", "status", "words"),
    [
        ("GET", "/nothing", {}, 404, "openapi.json"),
        ("GET", "/watches/new", {}, 404, "`news`"),
        ("GET", "/items/1", {}, 404, "no such item"),
        ("PUT", "/watches", {}, 405, "method"),
        ("GET", "/watches", {"headers": {"Host": "other.example"}}, 421, "`inbox.url`"),
        ("POST", "/feed", {"headers": {"Origin": "https://other.example"}}, 403, "another site"),
        ("POST", "/watches", {"content": b" " * 4_000_001}, 413, "4,000,000 bytes"),
        ("POST", "/watches", {"content": b'{"url": '}, 400, "not JSON"),
        ("POST", "/watches", {"content": '{"url": "é"}'.encode("latin-1")}, 400, "UTF-8"),
        ("POST", "/watches", {"content": b"[" * 100_000}, 400, "not JSON"),
        ("POST", "/watches", {"json": ["url"]}, 422, "JSON object"),
        ("POST", "/watches", {}, 422, "JSON object"),
        ("POST", "/watches", {"json": {}}, 422, "url: "),
        ("POST", "/watches", {"json": {"url": "things", "selector": "p"}}, 422, "selector: "),
        ("POST", "/watches", {"content": rb'{"url": "things", "\ud800": 1}'}, 422, ""),
        ("GET", "/alerts", {"params": {"afer": "x"}}, 422, "afer: "),
        ("GET", "/alerts", {"params": {"after": "12"}}, 400, "not a cursor"),
        ("GET", "/alerts", {"params": {"limit": "0"}}, 422, "limit: "),
        ("GET", "/watches/news/changes", {"params": {"since": "soon"}}, 422, "not a time"),
    ],
)
def test_a_bad_request(api, method, path, options, status, words):
    assert words in refusal(api.request(method, path, **options), status)


def test_a_wrong_method_is_told_all_the_right_ones(api):
    assert api.put("/watches/news").headers["allow"] == "DELETE, GET, PATCH"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_as_shells_send_it(api, encoding):
    headers, body = {"Content-Type": "application/x-www-form-urlencoded"}, '{"title": "Café"}'.encode(encoding)
    assert api.ok("PATCH", "/watches/news", content=body, headers=headers)["title"] == "Café"


def test_a_token_is_needed_once_one_exists_and_a_limit_says_when_to_come_back(sqlite_project):
    sqlite_project.configure(members={"requests_per_minute": 2})
    with calling(sqlite_project) as api:
        api.read("/watches")
        token = token_of(sqlite_project, "ana")
        for path in ("/watches", "/nothing", "/openapi.json", "/alerts.atom", f"{api.url}/mcp"):
            assert "Bearer" in refusal(response := api.get(path), 401)
            assert response.headers["www-authenticate"] == "Bearer"
        with api.with_token(token) as ana:
            *_, third = [ana.get("/watches") for _ in range(3)]
            assert "2 requests a minute" in refusal(third, 429)
            sqlite_project.wait(seconds=int(third.headers["retry-after"]))
            ana.read("/watches")
            sqlite_project.vedette("token", "revoke", "ana")
            refusal(ana.get("/watches"), 401)


def test_an_outage_of_the_database_names_no_path_to_a_stranger(sqlite_project):
    sqlite_project.configure()
    with calling(sqlite_project) as api:
        sqlite_project.rows("ALTER TABLE installation RENAME TO lost")
        assert "vedette.db" not in refusal(api.get("/watches"), 503)
