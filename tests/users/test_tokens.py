"""Making and revoking tokens, and who is let in."""

import httpx
import pytest
from starlette.requests import HTTPConnection

from tests.support.inbox import TOKENS, Visitor, visiting
from vedette.web.admins_only import AdminsOnly


def create(project, user, *options):
    return project.json("token", "create", user, *options, exits=0)


def status(inbox, token, path="/"):
    return inbox.get(path, headers={"Authorization": f"Bearer {token}"}).status_code


@pytest.fixture
def watched(sqlite_project):
    sqlite_project.watch()
    return sqlite_project


def test_the_first_token_closes_the_inbox_and_revoking_ends_sessions_without_opening_it(project):
    project.watch()
    with visiting(project) as inbox, Visitor(inbox.url) as browser:
        assert inbox.get("/").status_code == 200
        first, second = create(project, "ann"), create(project, "ann")
        assert (first["user"], first["role"], inbox.get("/").status_code) == ("ann", "member", 401)
        browser.submit("/sign-in", token=first["token"])
        assert browser.open("/").texts("header form") == ["ann · Sign out"]
        stored = str([project.rows(f"SELECT * FROM {table}") for table in ("tokens", "sessions", "interventions")])
        assert not any(secret in stored for secret in (first["token"], *browser.cookies.values()))

        project.vedette("token", "revoke", first["id"])
        assert (browser.get("/").status_code, status(inbox, first["token"])) == (401, 401)
        assert browser.submit("/sign-in", token=first["token"]).status_code == 401
        assert status(inbox, second["token"]) == 200
        assert "Revoked 1 token of ann" in project.vedette("token", "revoke", "ann").output
        assert (status(inbox, second["token"]), inbox.get("/").status_code) == (401, 401)
    listed = project.json("token", "list")
    assert [(each["id"], bool(each["revoked_at"])) for each in listed] == [(first["id"], True), (second["id"], True)]


def test_a_name_has_one_owner(watched):
    watched.configure(inbox={"tokens": {"ana": TOKENS["ana"]}})
    create(watched, "ben")
    for name, why in [("Ana", "inbox.tokens"), ("Ben", "`ben` already"), ("a/b", "A name is"), ("local", "itself")]:
        assert why in watched.vedette("token", "create", name, exits=2).output
    assert "in the config" in watched.vedette("token", "revoke", "ana", exits=2).output
    assert "No token" in watched.vedette("token", "revoke", "cy", exits=2).output
    watched.configure(inbox={"tokens": TOKENS})
    assert "a user `ben` already" in watched.run(exits=2)


def test_a_stored_token_lets_the_inbox_be_reached_from_elsewhere_and_metrics_are_for_admins(watched):
    watched.configure(inbox={"url": "https://inbox.example.com", "metrics_token": TOKENS["ben"]})
    tokens = {role: create(watched, role, "--role", role)["token"] for role in ("admin", "member", "viewer")}
    with visiting(watched) as inbox:
        assert [status(inbox, each, "/metrics") for each in (*tokens.values(), TOKENS["ben"])] == [200, 403, 403, 200]
        assert status(inbox, TOKENS["ben"]) == 401


def test_a_member_is_not_shown_the_operators_broken_edit(watched):
    tokens = {role: create(watched, role, "--role", role)["token"] for role in ("admin", "member")}
    with visiting(watched) as inbox:
        watched.write("vedette.yaml", "sources: {operators_source: {type: nonsense}}")
        for path in ("/operations", "/nowhere", "/api/v1/health"):
            told = [inbox.get(path, headers={"Authorization": f"Bearer {each}"}).text for each in tokens.values()]
            assert ("operators_source" in told[1], "not in force" in told[1]) == (False, False)
            assert "operators_source" in told[0] or path == "/nowhere"


def test_dagsters_ui_is_for_admins_once_there_are_users(watched):
    watched.configure(inbox={"tokens": {"ana": TOKENS["ana"]}})
    watched.apply()
    gate = AdminsOnly(watched.path)

    def is_let_in(**options):
        request = httpx.Request("GET", "http://localhost/", cookies=options.pop("cookies", None))
        request = next(httpx.BasicAuth("", options["password"]).auth_flow(request)) if options else request
        headers = [(name.lower(), value) for name, value in request.headers.raw]
        return gate.refusal(HTTPConnection({"type": "http", "headers": headers})) is None

    assert is_let_in()
    tokens = {role: create(watched, role, "--role", role)["token"] for role in ("admin", "member", "viewer")}
    assert not is_let_in()
    assert [is_let_in(password=each) for each in (*tokens.values(), TOKENS["ana"])] == [True, False, False, True]
    with visiting(watched) as inbox:
        for role in ("member", "admin"):
            inbox.submit("/sign-in", token=tokens[role])
            assert is_let_in(cookies=dict(inbox.cookies)) == (role == "admin")
    watched.configure(inbox={})
    watched.apply()
    assert not is_let_in(password=TOKENS["ana"])
