"""What servers send in place of a page, and the usual ways in which they wrap or mislabel one."""

import pytest

from tests.support.pages import WatchedPage, typed
from tests.support.server import Reply

TERMS = "<title>Terms</title><main>" + "".join(f"<p>Clause {n} says what you may do here.</p>" for n in range(20))
WALLS = [
    ("<title>Just a moment...</title><h1>example.com</h1><p>Ray ID: 8f3a", "a bot check"),
    ("<p>We need to make sure you are not a robot. Type the letters below.", "a bot check"),
    ("<div id=px-captcha></div><p>Bitte warten", "a bot check"),
    ("<script src=/check.js></script><form id=challenge-form></form>", "a bot check"),
    ("<h1>Before you continue to Example</h1><button>Accept all</button>", "a consent wall"),
    ("<p>Wir und unsere Partner verwenden Cookies.</p><button>Alle akzeptieren</button>", "a consent wall"),
    ("<h1>Welcome back</h1><form><input name=user><input type=password></form>", "a sign-in page"),
    ("<title>502 Bad Gateway</title><h1>502 Bad Gateway</h1><hr>nginx", "an error page"),
    ("<title>Example</title><nav>Home</nav><main><h1>Oops! Something went wrong.</h1></main>", "an error page"),
    ("<h2>Help us keep Example safe</h2><form><div class=h-captcha></div></form>", "a bot check"),
    ("<p>We and our 842 partners store information on your device.</p><button>Accept all</button>", "a consent wall"),
    ("<title>Terms</title><h1>We can't find that page</h1><p>The link may be broken.", "an error page"),
    ("<b>Fatal error</b>: Uncaught PDOException in /var/www/db.php", "an error page"),
    ("<title>Page not found | Example</title><p>Try the search.", "an error page"),
]


@pytest.fixture
def page(sqlite_project, site, receiver):
    return WatchedPage(sqlite_project, site, receiver)


def test_a_wall_is_a_failed_poll_that_names_its_cause(page):
    page.watch().shows(TERMS)
    for wall, cause in WALLS:
        assert f"The server sent {cause}" in page.shows(wall, exits=1), wall
    page.shows(TERMS, TERMS.replace("Clause 3 says", "Clause 3 limits"))
    assert len(page.diffs) == 1


@pytest.mark.parametrize("settings", [{}, {"select": "main"}, {"items": "p"}, {"select": "body"}])
def test_a_bot_check_is_neither_the_baseline_nor_ever_the_page(page, settings):
    wall = "<title>Just a moment...</title><h1>example.com</h1>"
    assert "a bot check" in page.watch(**settings).shows(wall, exits=1)
    page.shows(TERMS)
    for _ in range(3):
        page.project.wait(days=1)
        page.shows(wall, exits=1)
    page.shows(TERMS)
    assert page.diffs == []


def test_an_error_page_that_stays_for_a_day_is_reported(page):
    gone = "<h1>Page not found</h1>"
    page.watch().shows(TERMS)
    page.shows(gone, gone, gone, exits=1)
    page.project.wait(hours=25)
    page.shows(gone, gone + "<p>Try the search.", TERMS)
    assert [body[:14] for _, body in page.told] == ["Page not found", "Page not found", "Clause 0 says "]


@pytest.mark.parametrize(("left", "text"), [("<p>Our shop has closed.", "Our shop has closed."), ("<main></main>", "")])
def test_a_page_that_is_emptied_is_reported_once_that_lasts(page, left, text):
    page.watch().shows(TERMS)
    page.shows(left, exits=1)
    page.shows(TERMS)
    page.shows(left, left, exits=1)
    page.shows(left, left)
    assert page.told == [("updated", text)]


def test_short_pages_that_speak_of_errors_and_cookies_are_pages(page):
    banner = "<div>We use cookies. <button>Accept</button></div>"
    versions = ["<h1>Status</h1><p>All is well", "<h1>Status</h1><p>Checkout gives an error for some", "<p>Errors: 0"]
    page.watch().shows(*(banner + version for version in versions))
    assert len(page.diffs) == 2


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<h1>All systems operational</h1>", "<h1>Service unavailable</h1><p>We are looking into it."),
        ("<h1>Booking</h1><p>Available", "<h1>Booking</h1><p>Temporarily unavailable"),
        ("<p>Closed", "<p>Open now<form><input type=password><button>Create account</button></form>"),
        ("<p>Sold out", "<p>On sale<form><label>I'm not a robot</label><button>Buy</button></form>"),
    ],
)
def test_news_that_looks_like_a_wall_alerts_at_once(page, before, after):
    page.watch().shows(f"<title>Example</title>{before}", f"<title>Example</title>{after}")
    assert len(page.diffs) == 1


def test_another_page_in_place_of_a_short_one_is_reported_once_that_lasts(page):
    own = "<title>Appointments</title><p>None are available."
    other = "<title>Odotushuone</title><p>Olet jonossa. Kiitos kärsivällisyydestäsi, pääset pian sivustolle."
    page.watch().shows(own)
    assert "Olet jonossa" in page.shows(other, exits=1)
    page.shows(own)
    page.shows(other, other, exits=1)
    assert page.diffs == []
    page.shows(other)
    assert len(page.diffs) == 1


def test_a_file_of_an_unknown_type_is_read_if_it_is_text(page):
    page.watch().shows(*(typed(f"limit: {n}\n", "application/octet-stream") for n in (1, 2)))
    assert page.diffs == ["- limit: 1\n+ limit: 2"]
    assert "is not HTML" in page.shows(typed(b"PK\x03\x04", "application/octet-stream"), exits=1)


def test_cookies_last_through_a_fetch_and_no_longer(page, site):
    def gate(request):
        if "seen=1" in request.headers.get("Cookie", ""):
            return "<p>Inside"
        return Reply(status=302, headers={"Location": "/page", "Set-Cookie": "seen=1; Path=/"})

    page.watch(headers={"cookie": "lang=de; seen=0"}).shows(gate, gate)
    assert page.item["body"] == "Inside"
    assert [request.headers.get_all("Cookie") for request in site.requests] == [
        ["lang=de; seen=0"],
        ["lang=de; seen=1"],
    ] * 2


def test_a_stub_with_a_refresh_is_followed_and_a_page_with_one_is_not(page, site):
    site.routes["/new"] = "<p>The real page"
    refresh = """<META HTTP-EQUIV="Refresh" CONTENT="0; URL='/new'">"""
    page.watch().shows(f"{refresh}<p>Redirecting")
    assert page.item["body"] == "The real page"
    for own in (refresh + TERMS, f"<noscript>{refresh}</noscript>{TERMS}", refresh.replace("/new", "/page") + TERMS):
        page.shows(own)
        assert page.item["body"].startswith("Clause 0")
