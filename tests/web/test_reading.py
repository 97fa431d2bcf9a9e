"""Finding a change again in the inbox, and reading its charts."""

import pytest

from tests.support.inbox import visiting
from tests.support.workspace import TICKETS
from vedette.operations import browse, charts

FILLER = "Nothing to see here. " * 300


def test_a_search_finds_an_id_first_a_phrase_and_a_removed_word(project, receiver, monkeypatch):
    monkeypatch.setattr(browse, "WINDOW", 28)
    project.watch(TICKETS | {"hold_above": "never"}, receiver, existing="judge")
    mentions = [[f"m{n}", f"Like CVE-7, {n}", "a refund is free"] for n in range(30)]
    for rows in (
        [["CVE-7", "The hole", ""], ["terms", "Terms", f"{FILLER}You get a free\nrefund. Arbitration applies."]],
        [
            ["CVE-7", "The hole", ""],
            ["terms", "Terms", f"{FILLER}You get a free\nrefund. Arbitration applies."],
            *mentions,
        ],
        [["CVE-7", "The hole", ""], ["terms", "New terms", f"{FILLER}You get a free\nrefund."], *mentions],
    ):
        project.export(*rows, columns=("id", "title", "body"))
        project.sync()
    [alert_id] = [alert["id"][:12] for alert in receiver.posted if alert["object"]["id"] == "CVE-7"]
    with visiting(project) as inbox:
        for page, names in (("/", "article h2"), ("/items", ".rows .name")):
            for search in ("CVE-7", "cve-7", '"CVE-7"', "things:CVE-7", alert_id):
                assert inbox.open(f"{page}?q={search}").texts(names)[0] == "The hole"
            found = inbox.open(f"{page}?q=CVE-7").texts(names)
            while older := inbox.page.css_first("a[rel=next]"):
                found += inbox.open(older.attributes["href"]).texts(names)
            assert sorted(found) == sorted(["The hole", *(title for _, title, _ in mentions)])
            assert inbox.open(f"{page}?q=m29").texts(names) == ["Like CVE-7, 29"]
            for search in ('"free refund"', "“Free refund” terms", "arbitration", '"arbitration'):
                assert inbox.open(f"{page}?q={search}").texts(names) == ["New terms"]
            assert inbox.open(f'{page}?q="terms nothing"').texts(names) == []


def test_an_alert_keeps_the_wording_that_it_met(project, model, receiver, monkeypatch):
    monkeypatch.setenv("CODE_TOKEN", "a-secret-code-1234")
    wordings = [{"rule": f'item.id != "{n}"', "condition": f"It is <b>{n}</b>."} for n in ("old", "new")]
    for number, wording in enumerate(wordings):
        project.watch(TICKETS, receiver, model, existing="judge", where=wording["rule"], condition=wording["condition"])
        project.export(["1", f"OUTAGE {number}"])
        project.sync()
    project.watch(TICKETS, receiver, model, existing="judge", condition="It mentions ${CODE_TOKEN}.")
    project.export(["1", "OUTAGE 2"])
    project.sync()
    *posted, last = [alert["criteria"] for alert in receiver.posted]
    assert posted == wordings
    assert last["condition"].startswith("It mentions ")
    assert "a-secret-code" not in last["condition"]
    assert [alert["criteria"] for alert in project.json("alerts")] == [last, *wordings[::-1]]
    assert '  Rule: item.id != "old"\n  Condition: It is <b>old</b>.\n' in project.vedette("alerts").output
    with visiting(project) as inbox:
        assert inbox.open("/").texts(".criteria p")[-2:] == ['Rule: item.id != "old"', "Condition: It is <b>old</b>."]


def charted(project, *prices, source=TICKETS):
    project.watch(source)
    for price in prices:
        project.export(["1", "Kettle", price], columns=["id", "title", "price"])
        project.sync()
        project.wait(days=1)


@pytest.mark.parametrize(
    ("prices", "heading", "values"),
    [
        (["$19.99", "sold out", "$1,299", "-$5"], "price ($)", ["-5", "1,299", "19.99"]),
        (["£7", "1.299 €", "19,99 €"], "price (€)", ["19.99", "1,299"]),
        (["USD 5", "USD 6.50"], "price (USD)", ["6.5", "5"]),
        (["4.5%", "5 %"], "price (%)", ["5", "4.5"]),
    ],
)
def test_a_price_with_its_currency_is_a_number_whose_values_are_listed(sqlite_project, prices, heading, values):
    charted(sqlite_project, *prices)
    with visiting(sqlite_project) as inbox:
        assert inbox.open("/items/1").texts(".grid h3") == [heading]
        assert inbox.texts(".grid details[open] dd") == values


def test_a_price_that_can_be_read_in_two_ways_is_not_guessed(sqlite_project):
    charted(sqlite_project, "1.299 €", "1.399 €")
    with visiting(sqlite_project) as inbox:
        assert "such as 1.399 €, which can be read in two ways" in inbox.open("/charts").texts(".grid p")[0]
    charted(sqlite_project, source=TICKETS | {"decimal": ","})
    with visiting(sqlite_project) as inbox:
        assert inbox.open("/charts").texts(".grid dd") == ["1,399", "1,299"]


def test_the_marts_read_a_price_too(sqlite_project):
    prices = {"$19.99": 19.99, "£1,299.50": 1299.5, "19,99 €": 19.99, "€5": 5, "1.299 €": None, "$5 off": None}
    sqlite_project.watch()
    sqlite_project.export(*enumerate(prices), columns=["id", "price"])
    sqlite_project.run()
    found = sqlite_project.json("sql", "select value_text, value_number from field_history")
    assert {row["value_text"]: row["value_number"] for row in found} == prices


def test_imported_versions_stand_before_polled_ones_in_charts_and_tables(project, monkeypatch):
    monkeypatch.setattr(charts, "_RECENT_VERSIONS", 2)
    project.set_time("2027-03-01T12:00:00+00:00")
    charted(project, 80, 65)
    for month in (1, 2, 3):
        project.export(["1", "Kettle", 90 + month], name=f"old/2026-0{month}-01.csv", columns=["id", "title", "price"])
    project.vedette("import", "things", "--folder", str(project.folder / "old"))
    with visiting(project) as inbox:
        assert inbox.open("/charts").texts(".grid dd") == ["65", "80", "93"]
        assert inbox.open("/items/1").texts(".grid dd") == ["65", "80", "93", "92", "91"]
    held = "select price, strftime(_valid_until, '%Y-%m-%d') as until from history.things order by _valid_from"
    untils = ["2026-02-01", "2026-03-01", "2027-03-01", "2027-03-02", None]
    assert project.json("sql", held) == [
        {"price": p, "until": u} for p, u in zip([91, 92, 93, 80, 65], untils, strict=True)
    ]
    first = "select price, year(_first_seen_at) as since from mirror.things"
    assert project.json("sql", first) == [{"price": 65, "since": 2026}]


def test_ticks_differ(sqlite_project):
    charted(sqlite_project, 1_250_000, 1_248_000)
    with visiting(sqlite_project) as inbox:
        ticks = ["1,248,000", "1,248,500", "1,249,000", "1,249,500", "1,250,000"]
        assert inbox.open("/charts").texts(".grid .ticks span") == ticks
        assert len(set(inbox.texts(".grid .dates span"))) == 3


def test_charts_and_tables_go_by_an_object_s_own_date(project):
    project.set_time("2027-03-31T20:00:00+00:00")
    project.watch(TICKETS | {"happened_at": "Dated"})
    project.configure(timezone="America/New_York")
    others = [["2", "2027-03-10", 1], ["3", "2026-06-01", 1], ["4", "2020-01-01", 1], ["5", "", 1]]
    for dated, price in [("2027-02-01", 5), ("2027-03-10", 6), ("2027-03-10", 7)]:
        project.export(["1", dated, price], *others, columns=["id", "Dated", "price"])
        project.sync()
    with visiting(project) as inbox:
        assert inbox.open("/charts").texts(".dated dt, .dated dd") == ["10 Mar", "2"]
        assert inbox.texts(".dated p") == ["2 items dated 2 Mar to 31 Mar, and 1 without a date."]
        assert inbox.open("/charts?days=365").texts(".dated dt, .dated dd") == ["Mar 2027", "2", "Jun 2026", "1"]
        assert [text[:11] for text in inbox.texts(".grid dt")] == ["31 Mar 2027", "10 Mar 2027", "1 Feb 2027 "]
    by_year = "select year(_happened_at) as year, count(*) as n from mirror.things group by 1 order by 1"
    assert [tuple(row.values()) for row in project.json("sql", by_year)] == [(2020, 1), (2026, 1), (2027, 2), (None, 1)]
