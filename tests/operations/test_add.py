"""`add` picks the type of source."""

import pytest
from ruamel.yaml import YAML

from tests.support.feeds import numbered
from tests.support.github import GitHub
from tests.support.server import Server
from vedette.sources.detection import by_address

NOTION_ID = "0123456789abcdef0123456789abcdef"


def page(*feeds):
    links = "".join(f'<link rel="alternate" type="application/rss+xml" href="{href}">' for href in feeds)
    return f"<html><head>{links}</head><body><main><h1>Plans</h1><p id=price>Ten euros a month</p></main></body></html>"


def sources(project):
    return list(YAML(typ="safe").load(project.path)["sources"].values())


def test_a_page_that_links_to_a_feed(sqlite_project, site):
    site.routes |= {"/blog/": page("/comments/feed", "gone", "feed"), "/blog/feed": numbered(1, 2)}
    site.routes["/comments/feed"] = numbered(9)
    sqlite_project.write("vedette.yaml", "# mine\nsources:\n  # none yet\ntimezone: UTC # here\n")
    output = sqlite_project.vedette("add", site.url("/blog/"), "--type", "feed").output
    assert all(said in output for said in ("links to", "Found 2 items", "Entry 1"))
    sqlite_project.vedette("add", site.url("/blog/"), "--type", "feed")
    assert sources(sqlite_project) == [{"type": "feed", "urls": [site.url("/blog/feed")]}]
    assert all(comment in sqlite_project.path.read_text() for comment in ("# mine", "# none yet", "# here"))


@pytest.mark.parametrize(
    ("body", "options", "more"),
    [
        (page(), [], {}),
        (page("/missing"), [], {}),
        (page("/feed"), [], {}),
        (page("/feed"), ["--type", "page"], {}),
        (page("/feed"), ["--select", "#price"], {"select": "#price"}),
        ({"items": [{"price": "Ten euros"}]}, [], {}),
    ],
)
def test_a_page(sqlite_project, site, body, options, more):
    site.routes |= {"/": body, "/feed": numbered(1)}
    assert "Ten euros" in sqlite_project.vedette("add", site.url(), *options).output
    assert sources(sqlite_project) == [{"type": "page", "urls": [site.url()], **more}]
    assert (sqlite_project.count("objects"), sqlite_project.alerts()) == (1, [])


def test_a_page_s_feed_and_a_list_in_json_are_offered(sqlite_project, site):
    site.routes |= {"/": page("/feed"), "/feed": numbered(1), "/json": {"price": 10, "sizes": [{"cm": 1}]}}
    assert f"vedette add {site.url('/feed')}" in sqlite_project.vedette("add", site.url()).output
    assert "a list of 1 record" in sqlite_project.vedette("add", site.url("/json")).output


@pytest.mark.parametrize(
    ("variable", "written"), [("${MY_KEY}", "$%7BMY_KEY}"), ("$&#xe000;MY_KEY&#xe001;", "$%EE%80%80MY_KEY\ue001")]
)
def test_a_page_cannot_put_a_private_address_or_a_variable_into_the_config(
    sqlite_project, site, monkeypatch, variable, written
):
    monkeypatch.setenv("MY_KEY", "very secret")
    with Server() as other:
        site.routes |= {"/": page(other.url("/feed"), f"/feed?k={variable}"), "/feed": numbered(1)}
        sqlite_project.vedette("add", site.url(), "--type", "feed")
    assert sources(sqlite_project) == [{"type": "feed", "urls": [site.url(f"/feed?k={written}")]}]
    assert other.requests == []


@pytest.mark.parametrize(
    ("body", "options", "exits", "said"),
    [
        (page(), ["--type", "feed"], 1, "not RSS"),
        (numbered(1, 2)[:-60], [], 1, "cut off"),
        (page(), ["--select", "#nothing"], 1, "#nothing"),
        (page(), ["--select", "main", "--type", "feed"], 2, "for pages"),
        (page(), ["--type", "github"], 2, "not a repository"),
    ],
)
def test_what_cannot_be_watched_is_not_added(sqlite_project, site, body, options, exits, said):
    site.routes["/"] = body
    assert said in sqlite_project.vedette("add", site.url(), *options, exits=exits).output
    assert not sqlite_project.path.exists()


@pytest.mark.parametrize(
    ("path", "settings"),
    [
        ("acme/app.git", {"repo": "acme/app"}),
        ("acme/app#readme", {"repo": "acme/app"}),
        ("acme/app/pull/7/files", {"repo": "acme/app#7"}),
        ("acme/app/issues/7#issuecomment-1", {"repo": "acme/app#7"}),
        ("acme/app/releases/", {"repo": "acme/app", "kinds": ["releases"]}),
        ("acme/app/releases.atom", None),
        ("acme/app/blob/main/README.md", None),
        ("topics/python", None),
    ],
)
def test_github_addresses(monkeypatch, path, settings):
    monkeypatch.delenv("GITHUB_TOKEN", raising=False)
    choice = by_address(f"https://github.com/{path}", None)
    assert (choice and choice.settings) == (settings and {"type": "github", **settings})


def test_a_github_repository_keeps_its_token_in_the_environment(sqlite_project, monkeypatch):
    with GitHub() as github:
        github.repo.put(1, title="It crashes")
        source = github.source()
        monkeypatch.setenv("GITHUB_API_URL", source["base_url"])
        monkeypatch.setenv("GITHUB_TOKEN", source["token"])
        assert "It crashes" in sqlite_project.vedette("add", f"github.com/{source['repo']}").output
    assert sources(sqlite_project) == [{"type": "github", "repo": source["repo"], "token": "${GITHUB_TOKEN}"}]


def test_a_notion_database_asks_for_its_token(sqlite_project, monkeypatch):
    monkeypatch.delenv("NOTION_TOKEN", raising=False)
    address = f"https://www.notion.so/acme/Tasks-{NOTION_ID}?v=1"
    assert by_address(address, None).settings == {"type": "notion", "database": address, "token": "${NOTION_TOKEN}"}
    assert "NOTION_TOKEN is not set" in sqlite_project.vedette("add", address, exits=2).output
