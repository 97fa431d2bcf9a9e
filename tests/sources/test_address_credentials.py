"""A credential is no part of an address's identity, and is neither stored nor shown."""

import base64

import pytest

from tests.support.feeds import entry, rss
from tests.support.searching import places_of
from tests.support.server import Reply

OLD, NEW, OTHER = (f"Pl4nt{word}9z8y7x6w" for word in ("old", "new", "other"))


def serve(site, newest):
    """Each kind repeats the address that it was asked at, as private feeds do."""

    def links(request):
        return {n: site.url(f"/read/{n}?{request.path.partition('?')[2]}") for n in range(newest, 0, -1)}

    def listing(request):
        return "".join(f'<li><a href="{link}">Entry {n}</a>' for n, link in links(request).items())

    site.routes |= {
        "/feed": lambda got: rss(*(entry(link=link, title=f"No. {n}", text=link) for n, link in links(got).items())),
        "/page": lambda got: f"<p>Version {newest} of {links(got)[1]}</p>",
        "/list": listing,
        "/rest": lambda got: [{"id": n, "url": link} for n, link in links(got).items()],
        "/object": lambda got: {"version": newest, "self": links(got)[1]},
    }


def source_at(project, kind, address):
    if kind.endswith("from"):
        project.write("list.csv", f"url,name\n{address},{address}\n")
        return {"type": kind.split()[0], "urls_from": "list.csv"}
    return {
        "feed": {"type": "feed", "urls": address},
        "page": {"type": "page", "urls": address},
        "list": {"type": "page", "urls": address, "items": "li"},
        "rest": {"type": "rest", "url": address},
        "object": {"type": "rest", "objects": address},
    }[kind]


def leaks(project):
    """The private copies of the config and its lists are meant to hold them."""
    return {place for place in places_of(project, "Pl4nt") if "last-good" not in place}


@pytest.mark.parametrize(
    ("kind", "way"),
    [
        *((kind, way) for kind in ("feed", "page", "list", "rest", "object") for way in ("inline", "variable")),
        *((kind, way) for kind in ("feed", "page") for way in ("whole", "moved to a variable")),
        ("feed from", "inline"),
        ("page from", "inline"),
    ],
)
def test_a_replaced_token_loses_no_change_and_causes_none(sqlite_project, site, monkeypatch, kind, way):
    project, path = sqlite_project, f"/{kind.split()[0]}?lang=en&token="
    for newest, token in ((2, OLD), (3, NEW), (3, OTHER)):
        serve(site, newest)
        monkeypatch.setenv("T", token)
        monkeypatch.setenv("WHOLE", site.url(path + token))
        is_inline = way == "inline" or (way == "moved to a variable" and token == OLD)
        address = "${WHOLE}" if way == "whole" else site.url(path + (token if is_inline else "${T}"))
        project.watch(source_at(project, kind, address))
        project.sync()
        assert site.requests[-1].query["token"] == token
    assert (len(project.alerts()), project.count("polls"), leaks(project)) == (1, 1, set())


@pytest.mark.parametrize("address", ["/feed/${FEED_TOKEN}", "/feed?t=${FEED_TOKEN}"])
def test_a_variable_s_name_tells_a_credential_anywhere_in_the_address(sqlite_project, site, monkeypatch, address):
    sqlite_project.watch({"type": "feed", "urls": site.url(address)})
    for token in (OLD, NEW):
        monkeypatch.setenv("FEED_TOKEN", token)
        site.script = [rss(entry(f"after {token[5:8]}", f"https://example.com/{token}", token[5:8]))]
        sqlite_project.sync(exits=None)
    assert (sqlite_project.alerts(), leaks(sqlite_project)) == ([("after new", "created")], set())


@pytest.mark.parametrize("kind", ["feed", "page", "feed from", "page from", "object"])
def test_credentials_of_any_usual_name_reach_nobody(sqlite_project, site, receiver, model, kind, caplog):
    names = ["token", "pass", "jwt", "code", "key", "pwd", "accessToken", "X-Amz-Signature", "session_id", "hash"]
    address = site.url(f"/{kind.split()[0]}?" + "&".join(f"{name}={OLD}{n}" for n, name in enumerate(names)))
    sqlite_project.watch(source_at(sqlite_project, kind, address), receiver, model, condition="Anything.")
    shown = []
    for newest in (1, 2):
        serve(site, newest)
        shown += [sqlite_project.sync(), sqlite_project.vedette("check").output]
    site.routes = dict.fromkeys(site.routes, lambda got: Reply(got.path, 400))
    shown += [sqlite_project.sync(exits=1), sqlite_project.vedette("status", "--json", exits=None).output]
    shown += [sqlite_project.vedette("pause", address).output, caplog.text]
    assert any("***" in request.body.decode() for request in model.requests)
    assert "Pl4nt" not in str([shown, [request.body for request in (*model.requests, *receiver.requests)]])
    assert leaks(sqlite_project) == set()


def test_a_bad_row_is_named_without_its_token(sqlite_project):
    sqlite_project.write("list.csv", f"url\nexample.com/feed?token={OLD}\n")
    sqlite_project.watch({"type": "feed", "urls_from": "list.csv"})
    assert "example.com/feed?token=***" in sqlite_project.sync(exits=1)
    assert leaks(sqlite_project) == set()


@pytest.mark.parametrize("kind", ["feed", "list"])
def test_a_link_is_followed_with_its_token(sqlite_project, site, kind):
    site.routes["/read/2"] = lambda got: "<p>The article</p>" if got.query["pass"] == OLD else Reply(status=401)
    sqlite_project.watch(source_at(sqlite_project, kind, site.url(f"/{kind}?pass={OLD}")) | {"follow": True})
    for newest in (1, 2):
        serve(site, newest)
        sqlite_project.sync()
    assert sqlite_project.item(site.url("/read/2?pass=***"))["body"].endswith("The article")


@pytest.mark.parametrize("codes", [("DE", "FR"), ("SKU-12345", "4006381333931"), ("germany", "switzerland")])
def test_a_code_that_is_no_credential_names_its_own_poll(sqlite_project, site, codes):
    site.routes["/page"] = lambda got: f"<p>Prices for {got.query['code']}</p>"
    for listed in (codes[:1], codes[1:], codes):
        sqlite_project.watch({"type": "page", "urls": [site.url(f"/page?code={code}") for code in listed]})
        sqlite_project.sync()
    assert [sqlite_project.item(site.url(f"/page?code={code}"))["body"] for code in codes] == [
        f"Prices for {code}" for code in codes
    ]
    assert sqlite_project.alerts() == []


@pytest.mark.parametrize("place", ["query", "user"])
def test_accounts_side_by_side_keep_their_own_polls_through_any_edit(project, site, place):
    accounts, newest = {OLD: "ann", NEW: "ann", OTHER: "bob"}, dict.fromkeys(["ann", "bob"], 0)

    def feed(request):
        login = base64.b64decode(request.headers.get("Authorization", "Basic ")[6:]).decode()
        name = accounts[request.query.get("token") or login.partition(":")[2]]
        newest[name] += 1
        return rss(*(entry(f"{name}{n}", title=f"{name} {n}") for n in range(1, newest[name] + 1)))

    def address(token):
        return (
            site.url(f"/feed?token={token}") if place == "query" else site.url("/feed").replace("//", f"//me:{token}@")
        )

    site.routes["/feed"] = feed
    for tokens in ([OLD], [OTHER, OLD], [NEW, OTHER], [OTHER], [NEW, OTHER]):
        project.watch({"type": "feed", "urls": list(map(address, tokens))})
        project.sync()
    assert sorted(id for id, _ in project.alerts()) == ["ann2", "ann3", "ann4", "bob2", "bob3", "bob4"]
    assert (project.count("polls"), leaks(project)) == (2, set())


@pytest.mark.parametrize("path", ["/feed", "/page", "/missing"])
def test_add_shows_no_credential(sqlite_project, site, path):
    serve(site, 1)
    said = sqlite_project.vedette("add", site.url(f"{path}?pass={OLD}"), exits=int(path == "/missing")).output
    assert "Pl4nt" not in said
    assert site.requests[-1].query["pass"] == OLD
