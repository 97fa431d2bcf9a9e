"""Reading an item's history: headed diffs, the text at a time, net changes, and a way to whatever is cut."""

import re
import shlex

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.support.inbox import visiting
from tests.support.pages import WatchedPage, page_source
from vedette.core.domain import Change, Item
from vedette.evaluators.judge.prompt import item_text
from vedette.formats.headed_diff import headed_diff
from vedette.formats.highlights import highlighted
from vedette.formats.sentences import sentences
from vedette.operations import explain

CLAUSE = "Under Art. 5, Acme Inc. Europe may end it, e.g. for &lt;b&gt;fraud&lt;/b&gt;, within {} days."


def terms(days=30, fee="10.00"):
    return (
        f"<title>Terms</title><h2>1. Fees</h2><p>We bill monthly. The fee is ${fee} a seat.</p>"
        f"<h2>2. Termination</h2><p>You may leave at any time.</p><p>{CLAUSE.format(days)} Data is then erased.</p>"
    )


def texts(html, selector):
    return [node.text() for node in LexborHTMLParser(html).css(selector)]


def command_in(text, label):
    return shlex.split(re.search(f"{label}: vedette (.*)", text)[1])


@pytest.mark.parametrize(
    "expected",
    [
        ["Some data, e.g. Google's, is shared.", "See Art. 5 and No. 3.", "Ask Acme Inc. Europe, Ste. 100."],
        ["Das gilt z. B. Kunden gem. Abs. 2 ab dem 1. Januar.", "Sonst nicht."],
        ["4.2. Fees are due in the U.S. Virgin Islands.", "The answer is no.", "It is art.", "We pay 5.", "Why?"],
    ],
)
def test_sentences_do_not_break_at_abbreviations(expected):
    assert sentences(" ".join(expected)) == expected


def test_the_judge_is_asked_what_it_was_asked_before():
    old, new = (Item("1", body=f"Fees\nSee Art. 5 within {days} days of the invoice date.") for days in (30, 14))
    assert item_text(Change("updated", new, old)).startswith(
        "What changed:\n- 5 within 30 days of the invoice date.\n+ 5 within 14 days of the invoice date.\n\n"
    )


def test_a_section_that_comes_or_goes_stands_under_its_own_heading():
    start, end = "1. Fees\nWe bill monthly.\n", "3. Law\nIrish law applies."
    without, whole = Item("1", body=start + end), Item("1", body=f"{start}2. Disputes\nNo class actions.\n{end}")
    assert headed_diff(without, whole) == "# 2. Disputes\n+ 2. Disputes\n+ No class actions."
    assert headed_diff(whole, without) == "# 2. Disputes\n- 2. Disputes\n- No class actions."


@pytest.mark.parametrize(
    ("diff", "words"),
    [
        ("- We may sell it for $1,250.50.\n+ We may not sell it for $1,250.75.", ["1,250.50", "not", "1,250.75"]),
        ("- Pay by card.\n+ Pay by bank transfer.\n+ Soon.", ["card", "bank transfer.", "Soon"]),
        ("- 料金は月額です。\n+ 料金は年額です。", ["月", "年"]),
        ("# Fees\n+ All of this is new.", []),
    ],
)
def test_only_the_changed_words_are_highlighted(diff, words):
    lines = list(highlighted(diff))
    assert [run.text for line in lines for run in line.runs if run.is_changed] == words
    assert "\n".join(f"{line.sign} {''.join(run.text for run in line.runs)}" for line in lines) == diff


def test_the_inbox_and_mail_highlight_words_under_their_heading(sqlite_project, site, smtp_server):
    project = sqlite_project
    project.watch(page_source(site), notify=["mail"])
    project.configure(destinations={"mail": smtp_server.destination()})
    WatchedPage(project, site, None).shows(terms(), terms(days=14))
    sentence = "Under Art. 5, Acme Inc. Europe may end it, e.g. for <b>fraud</b>, within 14 days."
    html = smtp_server.mails[0].get_body("html").get_content()
    assert (texts(html, "del"), texts(html, "ins"), texts(html, "b")) == (["30"], ["14"], [])
    assert texts(html, "div div")[::2] == ["2. Termination", f"+ {sentence}"]
    with visiting(project) as inbox:
        for path in ("/", "/items/1", "/items/1/text?against=previous"):
            assert inbox.open(path).texts(".diff h4, .diff mark, .diff b") == ["2. Termination", "30", "14"]
            assert inbox.texts(".diff ins") == [sentence]


def test_a_page_as_it_stood_and_the_net_change(project, site, receiver):
    page = WatchedPage(project, site, receiver).watch()
    project.configure(timezone="Asia/Tokyo")
    for day, version in [(1, terms()), (10, terms(14, "12.00")), (20, terms(14))]:
        project.set_time(f"2027-03-{day:02}T20:00Z")  # 05:00 on the next day in Tokyo
        page.shows(version)

    def shown(*options, exits=0):
        return project.vedette("show", site.url("/page"), *options, exits=exits).output

    assert all(words in shown("--at", "2027-03-11") for words in ("Version 1 of 3", "30 days", "We bill monthly."))
    assert "$12.00" in shown("--at", "2027-03-11 06:00")
    assert "Version 2 of 3" in shown("--at", "3d")
    assert "Version 3 of 3" in shown("--at", re.search(r"replaced (\S+ \S+)", shown("--at", "v2"))[1])
    assert "not been seen yet. Its first version is of 2027-03-02 05:00" in shown("--at", "2027-01-01")
    assert "cannot be compared" in shown("--against", "2027-01-01")
    assert "no net change" in shown("--against", "v3")
    assert "has no version 4" in shown("--at", "v4", exits=2)
    assert "is not a time" in shown("--against", "soon", exits=2)
    [net] = project.json("show", "Terms", "--against", "2027-03-05")
    assert (net["against"]["version"], net["at"]["version"], "fee" in net["diff"]) == (1, 3, False)
    assert net["diff"] in shown("--at", "v1", "--against", "v3")
    with visiting(project) as inbox:
        assert "We bill monthly. The fee is $12.00 a seat." in inbox.open("/items/1/text?at=2027-03-15").texts("p")
        assert inbox.open("/items/1/text?against=2027-03-05").texts("mark") == ["30", "14"]
        assert "not been seen yet" in inbox.open("/items/1/text?at=2026-01-01").texts("section .notice")[0]
        assert "is not a time" in inbox.get("/items/1/text?at=soon").text


def test_a_version_without_content_says_why(sqlite_project):
    project = sqlite_project
    project.watch()
    project.configure(retention={"versions": "30d"})
    for title in ("First", "Second"):
        project.export(["1", title], ["2", "Stays"], ["3", "Goes"])
        project.sync()
    project.wait(days=40)
    project.export(["1", "Third"], ["2", "Stays"])
    for _ in range(2):
        project.sync()
        project.wait(hours=1)
    project.vedette("forget", "2", "--yes")
    for item, options, state in [("1", ["--at", "v1"], "expired"), ("2", [], "forgotten"), ("3", [], "deleted")]:
        [shown] = project.json("show", item, *options)
        assert (shown["at"]["state"], shown["at"]["item"]) == (state, None)
        assert state in project.vedette("show", item, *options).output
    assert project.json("show", "1", "--against", "v1")[0]["diff"] is None


def test_a_link_to_an_old_version_opens_it_and_every_version_can_be_reached(sqlite_project, receiver, monkeypatch):
    project = sqlite_project
    monkeypatch.setattr(explain, "_MOST_VERSIONS", 3)
    project.watch(receiver=receiver)
    for number in range(1, 9):
        project.export(["1", f"Draft {number}"])
        project.sync()
    alert = receiver.posted[0]["id"][:12]
    assert "Version 2, updated" in project.vedette("explain", alert).output
    assert project.json("show", alert)[0]["at"]["item"]["title"] == "Draft 2"
    assert "versions 6 to 8 of 8" in project.vedette("explain", "1").output
    assert "Version 4, updated" in project.vedette("explain", "1", "--version", "4").output
    with visiting(project) as inbox:
        assert inbox.open("/alerts/1").texts("#version-2 ins") == ["title: Draft 2"]  # as a briefing links to it
        for path in ("/", "/items"):
            assert inbox.open(path).follow("Draft 2").texts("#version-2 ins") == ["title: Draft 2"]
        assert inbox.follow("Newer").page.css("#version-3")
        found = inbox.open("/items/1").texts("section h2")
        while inbox.page.css("a[rel=next]"):
            found += inbox.follow("Older").texts("section h2")
        assert [int(re.search(r"\d+", each)[0]) for each in found] == list(range(8, 0, -1))


def test_whatever_is_cut_says_how_to_get_all_of_it(sqlite_project, smtp_server):
    project = sqlite_project
    project.watch(notify=["mail"], existing="judge")
    project.configure(destinations={"mail": smtp_server.destination()})
    for price in (100, 9000):
        body = "\n".join(f"Part {n} costs {price} USD." for n in range(900))
        project.export(["it's 1", "Prices", body], columns=["id", "title", "body"])
        project.sync()
    created, updated = (mail.get_body("plain").get_content() for mail in smtp_server.mails)
    assert "Part 899 costs 100 USD." in project.vedette(*command_in(created, "Whole text")).output
    last = "Part 899 costs 9000 USD."
    for text in (updated, project.vedette("explain", "Prices").output):
        assert last not in text
        assert f"+ {last}" in project.vedette(*command_in(text, "Whole change")).output
    with visiting(project) as inbox:
        for path in ("/", "/items/1"):
            assert last not in inbox.open(path).texts(".diff ins")
            assert inbox.follow("Whole change").texts(".diff ins")[-1] == last
        assert inbox.open("/").follow("Whole text").texts(".document p")[-1] == last


def test_a_chart_starts_from_the_value_before_its_period(sqlite_project):
    project = sqlite_project
    project.watch()
    for price, days in [(95, 1), (80, 100), (65, 0)]:
        project.export(["1", "Kettle", price], columns=["id", "title", "price"])
        project.sync()
        project.wait(days=days)
    with visiting(project) as inbox:
        assert "Now 65, from 80." in inbox.open("/charts").texts("figcaption p")
