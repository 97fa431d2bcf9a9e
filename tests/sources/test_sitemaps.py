"""A whole site, from its sitemap."""

import gzip

import pytest

from tests.support.server import Reply


class Site:
    def __init__(self, project, server, receiver):
        self.project, self.server, self.receiver = project, server, receiver

    def watch(self, **settings):
        source = {"type": "page", "urls_from": self.server.url("/sitemap.xml"), **settings}
        self.project.watch(source, self.receiver)

    def xml(self, paths, root="urlset", entry="url"):
        """A path may be followed by its lastmod."""
        entries = []
        for path, _, lastmod in (each.partition(" ") for each in paths):
            self.server.routes.setdefault(path, f"<p>The page {path}")
            url = self.server.url(path) if path.startswith("/") else path
            entries.append(f"<{entry}><loc> {url} </loc><lastmod>{lastmod}</lastmod></{entry}>")
        return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{"".join(entries)}</{root}>'

    def lists(self, *paths, at="/sitemap.xml"):
        self.server.routes[at] = self.xml(paths)

    def fetched(self, run):
        before = len(self.server.requests)
        run()
        return sorted(each.path for each in self.server.requests[before:] if "." not in each.path)

    @property
    def told(self):
        return [
            (each["change"], each["object"]["id"].removeprefix(self.server.url(""))) for each in self.receiver.posted
        ]


@pytest.fixture
def shop(sqlite_project, site, receiver):
    return Site(sqlite_project, site, receiver)


def test_a_page_that_appears_is_created_and_lastmod_brings_a_poll_forward(project, site, receiver):
    shop = Site(project, site, receiver)
    shop.watch(every="7d")
    shop.lists("/a 2026-01-01", "/b 2026-01-01")
    assert shop.fetched(project.run) == ["/a", "/b"]

    site.routes["/a"] = "<p>The page /a, revised"
    shop.lists("/a 2026-02-01", "/b 2026-01-01", "/c")
    project.wait(hours=1)
    assert shop.fetched(project.run) == ["/a", "/c"]
    assert sorted(shop.told) == [("created", "/c"), ("updated", "/a")]

    shop.watch(every="6d")
    assert shop.fetched(project.run) == ["/a", "/b", "/c"]
    assert len(shop.told) == 2


def test_a_page_that_two_readings_lack_is_left_until_it_returns(shop):
    shop.watch()
    shop.lists("/a", "/b")
    shop.project.run()
    shop.lists("/a")
    shop.project.sync()
    shop.project.sync()
    shop.server.routes["/b"] = "<p>The page /b, revised"
    assert shop.fetched(shop.project.sync) == ["/a"]
    shop.lists("/a", "/b")
    shop.project.sync()
    assert shop.told == [("updated", "/b")]


def test_paths_robots_and_the_host_limit_what_is_fetched(shop):
    shop.server.routes["/robots.txt"] = "User-agent: *\nDisallow: /legal/*draft\nDisallow: /named"
    shop.server.routes["/named"] = "<p>The user's own"
    shop.watch(paths=["/legal/", "!/legal/old/"], urls=shop.server.url("/named"))
    shop.lists("/legal/terms", "/legal/old/terms", "/legal/new-draft", "/blog/a", shop.receiver.url("/legal/x"))
    assert shop.fetched(shop.project.run) == ["/legal/terms", "/named"]
    assert shop.receiver.requests == []
    assert "robots.txt forbids" in shop.project.vedette("status").output
    assert "Found 1 page." in shop.project.vedette("check").output

    shop.watch()  # a wider filter finds old pages, which are no news
    assert shop.fetched(shop.project.run) == ["/blog/a", "/legal/old/terms", "/legal/terms"]
    assert shop.told == []


def test_a_broken_part_of_an_index_stops_no_other_and_floods_nobody_when_it_is_mended(shop):
    routes = shop.server.routes
    routes["/one.xml.gz"], routes["/two.xml"] = gzip.compress(shop.xml(["/a"]).encode()), Reply(status=500)
    routes["/sitemap.xml"] = shop.xml(["/one.xml.gz", "/two.xml"], "sitemapindex", "sitemap")
    shop.watch()
    assert "/two.xml" in shop.project.run(exits=1)
    routes["/one.xml.gz"] = gzip.compress(shop.xml(["/a", "/new"]).encode())
    shop.project.sync(exits=1)
    shop.lists("/old", at="/two.xml")
    assert "/old" in shop.fetched(shop.project.sync)
    assert shop.told == [("created", "/new")]


def test_what_is_no_usable_sitemap_fails_with_its_cause(shop):
    shop.watch(max_pages=2)
    shop.lists("/a", "/b", "/c")
    assert "over the limit of 2 pages" in shop.project.sync(exits=1)
    shop.server.routes["/sitemap.xml"] = "<html><p>Not here</p></html>"
    assert "It is no sitemap" in shop.project.sync(exits=1)
    shop.lists("/a")
    shop.server.routes["/robots.txt"] = Reply(status=503)
    assert "robots.txt gave a 503" in shop.project.sync(exits=1)
    assert shop.project.count("objects") == 0


def test_a_page_that_an_edit_of_paths_leaves_out_is_not_polled_again(shop):
    shop.watch()
    shop.lists("/legal/terms", "/blog/a")
    shop.project.run()
    shop.server.routes["/blog/a"] = "<p>The page /blog/a, revised"
    shop.watch(paths="/legal/")
    assert shop.fetched(shop.project.run) == ["/legal/terms"]
    assert shop.told == []


def test_an_old_page_that_was_never_read_is_no_news_when_its_source_is_put_back(shop):
    shop.watch()
    shop.lists("/a", "/b")
    shop.server.routes["/b"] = Reply(status=500)
    shop.project.run(exits=1)
    shop.project.watch()
    shop.project.configure(sources={"other": shop.project.config["sources"]["things"]}, watches={})
    shop.project.apply()
    shop.server.routes["/b"] = "<p>The page /b"
    shop.watch()
    assert "/b" in shop.fetched(shop.project.run)
    assert shop.told == []


def test_a_page_that_robots_forbade_is_no_news_once_it_is_allowed(shop):
    shop.server.routes["/robots.txt"] = "User-agent: vedette\nDisallow: /b"
    shop.watch()
    shop.lists("/a", "/b")
    assert shop.fetched(shop.project.run) == ["/a"]
    del shop.server.routes["/robots.txt"]
    shop.lists("/a", "/b", "/c")
    assert shop.fetched(shop.project.sync) == ["/a", "/b", "/c"]
    assert shop.told == [("created", "/c")]
