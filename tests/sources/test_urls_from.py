"""Addresses from an OPML export or a CSV."""

import pytest

from tests.support.feeds import numbered
from tests.support.server import Reply
from vedette.config.last_good import load_last_good
from vedette.config.load import load_config
from vedette.engine.startup import open_project

A, B = "https://example.com/a?x=1&y=2", "https://example.org/b"


def opml(*outlines):
    return f'<?xml version="1.0"?>\n<opml version="2.0"><head/><body>{"".join(outlines)}</body></opml>'


def outline(url, name="News"):
    return f'<outline type="rss" text="{name}" xmlUrl="{url}"/>'


def targets(project, content, kind="page"):
    """Nothing is fetched."""
    project.write("list", content)
    project.watch({"type": kind, "urls_from": "list"})
    return load_config(project.path).targets["things"]


def test_an_edit_of_the_list_is_an_edit_of_the_config(project, site):
    site.routes |= {"/a": numbered(1), "/b": numbered(7)}
    project.write("list", f"url,team\n{site.url('/a')},red\n")
    project.watch({"type": "feed", "urls_from": "list"}, where='item.team == "blue"')
    project.run()
    project.write("list", f"url,team\n{site.url('/b')},red\n{site.url('/a')},blue\n")
    project.run()
    assert (project.count("objects"), project.alerts()) == (2, [])

    site.routes |= {"/a": numbered(1, 2), "/b": numbered(7, 8)}
    project.sync()
    assert project.alerts() == [("n2", "created")]

    project.write("list", f"url,team\n{site.url('/b')},red\n")
    project.run()
    assert project.column("SELECT scope FROM polls WHERE status = 'parked'") == [site.url("/a")]


def test_bad_rows_and_a_failing_address_hold_up_no_other(sqlite_project, site):
    site.routes |= {"/a": Reply(status=500), "/b": numbered(1)}
    rows = ["me:hunter22@example.com,x", f"{site.url('/c')},x,y", ",z", site.url("/a"), site.url("/b")]
    sqlite_project.write("list", "\n".join(["url,team", *rows]))
    sqlite_project.watch({"type": "feed", "urls_from": "list"})
    output = sqlite_project.run(exits=1)
    for said in ("row 2: not a web address", "row 3: it has more cells", "row 4: not a web address", "500"):
        assert said in output
    assert ("hunter22" in output, sqlite_project.count("objects")) == (False, 1)


def test_each_selector_of_a_page_is_watched_with_its_own_labels(sqlite_project, site):
    sqlite_project.write("list", f"url,selector,part\n{site.url()},#price,price\n{site.url()},.stock,stock\n")
    sqlite_project.watch({"type": "page", "urls_from": "list"})
    for stock in ("Sold out", "In stock"):
        site.routes["/"] = f'<html><body><p id="price">12 euros</p><p class="stock">{stock}</p></body></html>'
        sqlite_project.sync()
    [(changed, _)] = sqlite_project.alerts()
    items = [each["item"] for each in sqlite_project.json("explain", changed)]
    assert ("In stock", "stock") in [(item["body"], item["part"]) for item in items]


@pytest.mark.parametrize(
    "content",
    [
        f'url,select,Title\n{A},"h1, h2",Café\n{B},,\n',
        f"\ufeffTitle;URL;CSS selector;;\r\nCafé; {A} ;h1, h2;;\r\n;;;;\r\n;{B};;;\r\n",
        f"Our pages\n\nLink\tSelector\tTitle\n# not now\n{A}\th1, h2\tCafé\nLink\tSelector\tTitle\n{B}\n{B}",
    ],
)
def test_a_csv_as_people_save_it(sqlite_project, content):
    assert {scope: target.settings for scope, target in targets(sqlite_project, content).items()} == {
        A: {"select": "h1, h2", "labels": {"list_title": "Café"}},
        B: {"labels": {"list_title": ""}},
    }


def test_a_plain_list_needs_no_header(sqlite_project):
    assert list(targets(sqlite_project, f"# mine\n{A}\n\n{B}/1,2\n")) == [A, f"{B}/1,2"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_an_opml_export_gives_names_and_folders(sqlite_project, encoding):
    feed = outline(A.replace("&", "&" if encoding == "utf-8" else "&amp;"), "Café")
    folders = f'<outline text="Tech"><outline text="Web">{feed}</outline></outline><outline text="Fun">{feed}</outline>'
    content = opml(folders, outline("feed://example.org/b")).replace("?>", f' encoding="{encoding}"?>')
    found = targets(sqlite_project, content.encode(encoding), "feed")
    assert {scope: target.settings["labels"] for scope, target in found.items()} == {
        A: {"name": "Café", "folder": "Fun, Tech/Web"},
        "http://example.org/b": {"name": "News", "folder": ""},
    }


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "is empty"),
        (f"{B},main", "no header"),
        (f'url,a\n{B},"open\n', "never closed"),
        ("url,a,A\n", "two columns"),
        (f"url,a\n{B},é".encode("cp1252"), "UTF-8"),
        (opml(outline(B))[:-10], "not valid OPML"),
        ("<html></html>", "not OPML"),
        ('<!DOCTYPE opml [<!ENTITY a "b">]><opml/>', "entities"),
        (None, "cannot be read"),
    ],
)
def test_a_broken_list_is_named_and_the_last_good_one_stays_in_force(sqlite_project, content, said):
    targets(sqlite_project, B)
    with open_project(load_config(sqlite_project.path)) as opened:
        in_force = opened.file.digest
    path = sqlite_project.write("list", content or "")
    if content is None:
        path.unlink()
    assert said in sqlite_project.vedette("status", exits=2).output
    assert load_last_good(sqlite_project.path).digest == in_force


def test_check_tries_the_first_addresses_and_the_bad_rows_unless_asked_for_all(sqlite_project, site):
    site.routes["/"] = "<p>Hello"
    targets(sqlite_project, "url\n" + "".join(f"{site.url(f'/?{n}')}\n" for n in range(25)) + "no address\n")
    said = sqlite_project.vedette("check", exits=1).output
    assert ("Tried 21 of 26 addresses" in said, said.count("FAIL"), len(site.requests)) == (True, 1, 20)
    sqlite_project.vedette("check", "--all", exits=1)
    assert len(site.requests) == 45
