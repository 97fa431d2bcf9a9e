"""What is noise on a page and what is not, and how people see and correct it."""

import random
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from tests.support.inbox import visiting
from tests.support.pages import WatchedPage
from vedette.sources.html import main_part, main_text, parse
from vedette.sources.page.noise.kinds import Choices
from vedette.sources.page.noise.memory import Memory
from vedette.sources.page.noise.side_lists import side_lists
from vedette.sources.page.noise.sieve import Sieve

START = datetime(2026, 3, 4, 9, 7, tzinfo=UTC)
PROSE = "<p>We keep your data for as long as you have an account, and we delete it when you close that account.</p>" * 5
TITLES = [
    f"How to {verb} your {noun}" for verb in ("reset", "export", "share") for noun in ("key", "data", "plan", "team")
]


@pytest.fixture
def page(sqlite_project, site, receiver):
    return WatchedPage(sqlite_project, site, receiver)


def links(titles):
    return "<ul>" + "".join(f'<li><a href="/a">{title}</a></li>' for title in titles) + "</ul>"


def changes(*documents):
    """Of pages an hour apart, each step's text before and after, without its noise."""
    found, memory, text = [], Memory(), None
    for hours, document in enumerate(documents):
        root, new = main_part(tree := parse(document))
        now, lines = START + timedelta(hours=hours), new.splitlines()
        was, memory = memory, memory.after(lines, side_lists([root], lines, partial(main_text, tree)))
        if text is not None:
            found.append((Sieve(Choices(), now - timedelta(hours=1), now, was, memory).sift(text, new)[0], new))
        text = new
    return found


def alerts(*documents):
    return [before != after for before, after in changes(*documents)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Posted 1 hour ago", "Posted 2 hours ago"),
        ("Posted 59 minutes ago by Kim.", "Posted an hour ago by Kim."),
        ("This article was published 3 days ago.", "This article was published 4 days ago."),
        ("just now", "5m ago"),
        ("23 hours ago", "yesterday"),
        ("yesterday", "2 days ago"),
        ("Updated this week", "Updated over a week ago"),
        ("Updated over 3 weeks ago", "Updated February 2, 2026"),
        ("Fix the parser for long names 3 hours ago", "Fix the parser for long names 4 hours ago"),
        ("Last incident: 20 days ago", "Last incident: 21 days ago"),
        ("vor 3 Stunden", "vor einem Tag"),
        ("il y a 2 jours", "il y a 3 jours"),
        ("3時間前", "4時間前"),
        ("Sale ends in 3h 20m", "Sale ends in 2h 20m"),
        ("Offer ends in 02:14:09", "Offer ends in 01:14:02"),
        ("This article has been read 1,204 times.", "This article has been read 1,251 times."),
        ("Server time: 12:00:01", "Server time: 12:05:44"),
        ("Page generated on 2026-01-01 12:00:01 UTC", "Page generated on 2026-01-02 08:00:00 UTC"),
        ("Page generated in 0.021 seconds", "Page generated in 0.4 seconds"),
        ("Prices as of 9:30 am", "Prices as of 9:45 am"),
        ("Tokyo 18:07", "Tokyo 19:07"),
        ("1,234 views", "1,301 views"),
        ("Views: 999", "Views: 1.1k"),
        ("1 comment", "2 comments"),
        ("17 people are viewing this item", "9 people are viewing this item"),
        ("You are visitor number 10234", "You are visitor number 10240"),
        ("120 points by kim 3 hours ago | 45 comments", "131 points by kim 4 hours ago | 52 comments"),
    ],
)
def test_noise_in_a_line(old, new):
    assert alerts(f"<h1>Title</h1><p>{old}", f"<h1>Title</h1><p>{new}") == [False]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("We delete posts created 30 days ago.", "We delete posts created 31 days ago."),
        ("Orders placed more than 2 days ago", "Orders placed more than 3 days ago"),
        ("Last incident: 20 days ago", "Last incident: 2 minutes ago"),
        ("Ships in 3 days", "Ships in 2 days"),
        ("Ships today", "Ships this week"),
        ("Your trial ends in 30 days.", "Your trial ends in 29 days."),
        ("Last updated: 1 May 2025", "Last updated: 4 March 2026"),
        ("Effective as of 2026-05-01 00:00", "Effective as of 2026-06-01 00:00"),
        ("Offer ends in 02:14:09", "Offer ends in 49:14:02"),
        ("A file may be downloaded 3 times.", "A file may be downloaded 4 times."),
        ("Opens at 09:00", "Opens at 10:00"),
        ("Reports are generated at 09:00", "Reports are generated at 10:00"),
        ("Next update: 12:10", "Next update: 14:20"),
        ("10,000 views", "5,000 views"),
        ("100 downloads", "250 downloads"),
        ("Up to 12 comments", "Up to 13 comments"),
        ("Arsenal 45 points", "Arsenal 48 points"),
        ("3 left in stock", "2 left in stock"),
        ("Servers: 3 online", "Servers: 2 online"),
        ("$19 · posted 1 hour ago", "$21 · posted 2 hours ago"),
    ],
)
def test_meaning_in_a_line(old, new):
    assert alerts(f"<h1>Title</h1><p>{old}", f"<h1>Title</h1><p>{new}") == [True]


def test_history_shows_a_clock_but_never_makes_noise_of_a_price_or_a_status():
    assert alerts(*(f"<p>Title<p>Berlin 14:2{n}:1{n}" for n in range(5))) == [True, False, False, False]
    assert all(alerts(*(f"<p>Title<p>Price: ${n}" for n in range(9))))
    assert all(alerts(*(f"<p>Title<p>{('Up', 'Down')[n % 2]}" for n in range(9))))


@pytest.mark.parametrize(
    "frame",
    [
        "<h1>Kettle</h1><p>$19</p><h2>You may also like</h2>{}",
        '<h1>Kettle</h1><p>$19</p><div class="related_posts">{}</div>',
        f"<main>{PROSE}<aside>{{}}</aside></main>",
        f"{PROSE}<div><h3>Most read</h3>{{}}</div>",
        f"<h1>Terms</h1>{PROSE}<div>{{}}{links(['Privacy', *'abcdefghijk'])}</div>",
    ],
    ids=["heading", "class", "aside", "promoted", "footer"],
)
def test_the_structure_shows_a_side_list(frame):
    assert alerts(frame.format(links(TITLES[:3])), frame.format(links(TITLES[2:6]))) == [False]


def test_history_shows_that_a_list_rotates():
    lists = ([0, 1, 2], [0, 3, 2], [1, 3, 2], [4, 5, 2], [6, 7, 8])
    assert alerts(*(PROSE + links(TITLES[n] for n in each) for each in lists)) == [True, False, False, False]


@pytest.mark.parametrize(
    "frame",
    [
        "<h1>News</h1>{}",
        "<h1>Jobs</h1><p>Join us.</p><h2>Popular roles</h2>{}",
        f"<h1>Careers</h1>{PROSE}<h2>Open roles</h2>{{}}",
        f"<h1>Tool</h1>{PROSE}<h2>Latest releases</h2>{{}}",
        f"<h1>Cookies</h1>{PROSE}<h2>Cookies and similar technologies</h2>{{}}",
        f"<h1>Blog</h1>{PROSE}{{0}}<aside><h2>Related</h2>{{0}}</aside>",
    ],
    ids=["news", "jobs", "careers", "releases", "partners", "repeated beside it"],
)
def test_each_new_entry_of_a_pages_own_list_is_a_change(frame):
    assert all(alerts(*(frame.format(links(TITLES[n : n + 4])) for n in range(8))))


def test_a_cookie_banner_is_noise_and_a_status_in_a_sidebar_is_not():
    banner = '<div class="cookieBar"><p>We use cookies.</p><button>Accept</button></div>'
    assert alerts(PROSE, PROSE + banner, PROSE) == [False, False]
    box = (
        '<main>{}<aside><p>{}</p><a href="/a">Ask us a question</a><br><a href="/b">Read the manual</a></aside></main>'
    )
    assert alerts(box.format(PROSE, "Open"), box.format(PROSE, "Closed")) == [True]


CLAUSES = [
    "We will refund {} days of fees on request.",
    "Accounts that were closed {} days ago will be erased.",
    "The plan will include {} views a month.",
    "Support will open at {}:30 on weekdays.",
    "Fee: ${}",
    "{} GB of storage",
    "Notice period ({} days)",
    "The offer will end on {} May 2026.",
    'We will share it with <a href="/p">{} partners</a>.',
    "Orders will ship in {} hours",
    "Each member will earn {} points",
]


def noisy(clauses, chance, step):
    noise = [
        f"<p>Posted {step + 1} hours ago by Kim · {chance.randrange(900) + 1000 * step} views</p>",
        f"<p>Server time: {chance.randrange(24)}:{chance.randrange(10, 60)}:{chance.randrange(10, 60)}</p>",
        f"<section><h2>Related articles</h2>{links(chance.sample(TITLES, chance.randint(2, 5)))}</section>",
        f"<aside>{links(chance.sample(TITLES, 3))}</aside>",
    ]
    return noise, [f"<p>{clause}</p>" for clause in clauses]


@pytest.mark.parametrize("seed", range(4))
def test_no_real_edit_is_lost_among_noise(seed):
    chance = random.Random(seed)
    for _ in range(50):
        forms = chance.sample(CLAUSES, 6)
        numbers = [chance.randint(1, 22) for _ in forms]
        clauses = [form.format(number) for form, number in zip(forms, numbers, strict=True)]
        edited, at = list(clauses), chance.randrange(len(forms))
        match chance.choice(["number", "negation", "added", "removed"]):
            case "number":
                edited[at] = forms[at].format(numbers[at] + chance.choice([-1, 1, 2, 7]))
            case "negation":
                edited[at] = clauses[at].replace("will", "will not") if "will" in clauses[at] else f"No {clauses[at]}"
            case "added":
                edited.insert(at, "Disputes go to arbitration.")
            case "removed":
                del edited[at]
        places, pages = [chance.randint(0, 5) for _ in range(4)], []
        for step, text in enumerate([clauses] * 4 + [edited]):
            noise, parts = noisy(text, chance, step)
            for place, part in zip(places, noise, strict=True):
                parts.insert(place, part)
            pages.append(f"<main><h1>Terms</h1>{PROSE}{''.join(parts)}</main>")

        *quiet, (before, after) = changes(*pages)
        assert all(old == new for old, new in quiet), pages
        went, came = (main_part(parse("<p>".join(["x", *each])))[1].splitlines() for each in (clauses, edited))
        assert {*went} - {*came} <= {*before.splitlines()} - {*after.splitlines()}, pages
        assert {*came} - {*went} <= {*after.splitlines()} - {*before.splitlines()}, pages


def post(hours, fee=5, extra=""):
    return f"<h1>Fees</h1><p>Posted {hours} hours ago<p>The fee is ${fee}.<p>Thank you{extra}<p>Goodbye"


def told(page):
    return [[line for line in diff.splitlines() if line[0] in "-+"] for diff in page.diffs]


def test_noise_is_counted_and_shown_and_stays_out_of_a_real_diff(project, site, receiver):
    page = WatchedPage(project, site, receiver).watch()
    page.shows(post(2), post(3), post(4, fee=6))
    assert told(page) == [["- The fee is $5.", "+ The fee is $6."]]
    counted = "Noise (relative-times): 2 changes ignored so far. Still ignored."
    checked, story = page.check(post(4)), project.vedette("explain", site.url("/page")).output
    assert "(relative-times): 4 hours ago" in checked
    assert counted in checked
    assert counted in story
    assert "+ Posted 3 hours ago" in story

    project.vedette("noise", site.url("/page"), "--report", "relative-times")
    page.shows(post(5, fee=6))
    project.vedette("noise", site.url("/page"), "--ignore", "relative-times")
    page.shows(post(6, fee=6))
    assert told(page)[1:] == [["- Posted 4 hours ago", "+ Posted 5 hours ago"]]


@pytest.mark.parametrize("settings", [{"ignore_noise": False}, {"select": "p:first-of-type"}])
def test_noise_that_the_config_asks_for_alerts(page, settings):
    page.watch(**settings).shows(post(2), post(3))
    assert len(page.diffs) == 1


def test_the_entries_of_a_list_age_silently(page):
    listing = '<ul>{}<li><a href="/a">First story</a> {} hours ago<li>Backup done, posted {} hours ago</ul>'
    page.watch(items="li").shows(listing.format("", 1, 2), listing.format("", 2, 3), listing.format("<li>New", 3, 4))
    assert page.told == [("created", "New")]


@pytest.mark.parametrize(
    "extras",
    [
        [f"<p>Build {n} on node {n * 7}" for n in range(3)],
        [f"<p>Tip of the day: {tip}" for tip in ("sleep", "drink more water", "walk")],
        [f"<p>{quote}" for quote in ("Carpe diem", "Know thyself", "Less is more")],
        [PROSE + links(TITLES[n : n + 3]) for n in range(3)],
    ],
    ids=["numbers", "label", "line", "list"],
)
def test_a_marked_alert_teaches_the_page(page, extras):
    page.watch().shows(post(2, extra=extras[0]), post(2, extra=extras[1]))
    page.project.vedette("feedback", page.site.url("/page"), "--noise")
    page.shows(post(3, extra=extras[2]), post(3, fee=6, extra=extras[0]))
    assert told(page)[1:] == [["- The fee is $5.", "+ The fee is $6."]]


def test_a_replaced_page_cannot_be_marked_as_noise(page):
    page.watch().shows("<p>One", "<p>Two")
    assert "Too much" in page.project.vedette("feedback", page.site.url("/page"), "--noise", exits=2).output


def test_the_inbox_marks_noise_and_turns_it_back_on(page):
    page.watch().shows(post(2, extra="<p>Build 1"), post(2, extra="<p>Build 2"))
    with visiting(page.project) as visitor:
        story = visitor.open("/").press("Noise")
        assert "Marked: version 2" in story.texts("#noise")[0]
        page.shows(post(2, extra="<p>Build 3"))
        assert len(page.diffs) == 1
        assert "1 change ignored, the latest in version 3" in visitor.open("/items/1").texts("#noise")[0]
        assert "Reported now" in visitor.press("Report these").texts("#noise")[0]
    page.shows(post(2, extra="<p>Build 4"))
    assert len(page.diffs) == 2
