"""`ask`, with a scripted model: what its queries can reach, and which of its answers count."""

import sys

import pytest

from tests.members.conftest import Member
from tests.support.agents import script
from tests.support.inbox import visiting
from tests.support.model_server import PATH, completion, error
from tests.support.searching import places_of
from vedette.config.load import load_config
from vedette.core.domain import Role
from vedette.core.errors import Forbidden
from vedette.engine.startup import open_project
from vedette.operations.access import seen_by
from vedette.operations.audit_log import Actor
from vedette.operations.explain import call_in_full
from vedette.operations.questions import ask
from vedette.questions import confined

OF_ACME = "SELECT id, title FROM mirror.things WHERE vendor = 'Acme' ORDER BY id"
COLUMNS = ("id", "title", "vendor", "price")
ROWS = [["K1", "Router flaw", "Acme", 10], ["K2", "<b>Printer</b> flaw", "Acme", 25], ["K3", "Mail flaw", "Globex", 7]]


def set_up(project, model, **sections):
    project.set_time("2027-03-01T07:00Z")
    project.watch()
    project.configure(model=model.config(), **sections)
    project.export(*ROWS, columns=COLUMNS)
    project.sync()


def says(model, answer, *sql):
    """After one turn with these queries."""
    script(model, *[[("query", {"sql": each}) for each in sql]] * bool(sql))
    scripted = model.routes[PATH]

    def reply(request):
        said = scripted(request)
        return said if said["choices"][0]["message"].get("tool_calls") else completion(answer)

    model.routes[PATH] = reply


def results(model):
    return [message["content"] for message in model.posted[-1]["messages"] if message["role"] == "tool"]


def test_an_answer_cites_items_shows_its_queries_and_is_paid_for_once(project, model):
    set_up(project, model)
    says(model, "Acme has 2 flaws. One is in a printer [2].", OF_ACME)
    report = project.json("ask", "What", "of Acme?", exits=0)
    assert (report["outcome"], report["answer"]) == ("answered", "Acme has 2 flaws. One is in a printer [2].")
    assert [(each["mark"], each["source"], each["id"]) for each in report["citations"]] == [(2, "things", "K2")]
    assert report["queries"][0]["rows"] == [["K1", "Router flaw"], ["K2", "<b>Printer</b> flaw"]]
    assert (report["calls"], report["cost_usd"]) == (2, pytest.approx(0.004))
    assert "[1] K1 | Router flaw" in results(model)[0]
    assert "vendor, price BIGINT), watched since 2027-03-01" in model.posted[0]["messages"][0]["content"]
    assert all(project.column("SELECT asked_by FROM llm_calls"))

    said = project.vedette("ask", "What of Acme?").stdout
    assert f"[2] <b>Printer</b> flaw (things:K2)\n\nQuery 1: {OF_ACME}\n  It gave 2 rows." in said
    assert "things has been watched since 2027-03-01.\n0 new calls to test-model, $0.0000." in said
    assert len(model.posted) == 2

    project.vedette("forget", "K1", "--yes")
    assert places_of(project, "Router flaw") <= {"exports/tickets.csv"}


def test_the_inbox_links_a_citation_to_its_version(sqlite_project, model):
    project = sqlite_project
    set_up(project, model)
    project.export(ROWS[0], ["K2", "<b>Printer</b> flaw", "Acme", 30], ROWS[2], columns=COLUMNS)
    project.sync()
    says(model, "<i>It</i> cost 25 [1].", "SELECT title, price, _version FROM history.things WHERE price = 25")
    with visiting(project) as visitor:
        visitor.open("/ask").press("Ask", question="What did the printer cost?")
        assert visitor.texts(".answer") == ["<i>It</i> cost 25 [1]."]
        assert visitor.texts(".query td") == ["<b>Printer</b> flaw", "25", "1"]
        assert visitor.page.css_first(".answer a").attributes["href"] == "/items/2?version=1#version-1"
        assert "Printer" in visitor.follow("[1]").page.text()


@pytest.mark.parametrize(
    ("answer", "sql", "outcome", "reason"),
    [
        ("Mail is hit [3].", [OF_ACME], "unsupported", "cites [3], which no query returned"),
        ("There are 3 [1].", ["SELECT count(*) AS id FROM mirror.things"], "unsupported", "cites [1]"),
        ("It is hit [1].", ["SELECT 'K9' AS id FROM mirror.things"], "unsupported", "cites [1]"),
        ("Acme has 31 flaws.", [OF_ACME], "unsupported", "No query returned 31."),
        (
            "On 1 March at 07:00 it had 7.",
            ["SELECT _valid_from FROM mirror.things"],
            "unsupported",
            "No query returned 7.",
        ),
        ("There are 2 flaws.", ["SELECT title FROM mirror.things LIMIT 2"], "unsupported", "No query returned 2."),
        ("There are 2.", ["FROM (SELECT title FROM mirror.things limit 2) LIMIT 9"], "unsupported", "returned 2."),
        ("There are 2.", ["SELECT title FROM mirror.things LIMIT 9 OFFSET 1"], "unsupported", "returned 2."),
        ("There are 2.", ["SELECT title FROM mirror.things USING SAMPLE 2"], "unsupported", "returned 2."),
        ("See https://evil.example/x.", [OF_ACME], "unsupported", "https://evil.example/x"),
        ("Acme is the worst.", [], "unsupported", "It ran no query."),
        ("It is 42.", ["SELECT 42"], "failed", "None of the model's queries worked"),
        ("NO ANSWER", ["SELECT nothing FROM mirror.things"], "failed", "None of the model's queries worked"),
        ("NO ANSWER: no table has the weather.", [], "no_answer", "holds no answer"),
        ("Hooli was hacked.", ["SELECT id FROM mirror.things WHERE vendor = 'Hooli'"], "no_answer", "holds no answer"),
    ],
)
def test_what_the_queries_do_not_back_is_no_answer(sqlite_project, model, answer, sql, outcome, reason):
    set_up(sqlite_project, model)
    says(model, answer, *sql)
    report = sqlite_project.json("ask", "Well?", exits=int(outcome != "no_answer"))
    assert (report["outcome"], report["answer"], report["citations"]) == (outcome, None, [])
    assert reason in report["reason"]


def test_rows_are_counted_for_the_model_unless_their_limit_is_reached(sqlite_project, model):
    set_up(sqlite_project, model)
    says(model, "There are 3 flaws.", *(f"SELECT title FROM mirror.things LIMIT {most}" for most in (10, 2)))
    assert sqlite_project.json("ask", "How many?", exits=0)["outcome"] == "answered"
    assert ["(3 rows)" in each for each in results(model)] == [True, False]
    assert "Use count(*)" in results(model)[1]


def test_a_query_reads_the_typed_tables_alone_and_within_limits(sqlite_project, model, monkeypatch):
    project = sqlite_project
    set_up(project, model)
    monkeypatch.setattr(confined, "SECONDS", 2)
    private = project.folder / "private.csv"
    private.write_text("word\nswordfish\n")
    refused = [
        f"SELECT * FROM mirror.things, read_csv('{private}')",
        f"SELECT * FROM mirror.things, '{private}'",
        f"SELECT * FROM mirror.things, read_text('{model.url('/page')}')",
        "SELECT current_setting('temp_directory'), getenv('HOME') FROM mirror.things",
        "WITH pg_settings AS (FROM pg_settings) FROM pg_settings, mirror.things",
        "FROM mirror.things, query('FROM duckdb_settings()')",
        f"COPY mirror.things TO '{private}'",
        "SELECT 1 FROM mirror.things; DELETE FROM mirror.things",
        "SELECT sum(hash(range)) FROM mirror.things, range(1000000000000)",
    ]
    says(model, "Many.", *refused, "WITH n AS (FROM range(1000000)) SELECT range FROM n, mirror.things")
    *failed, long = project.json("ask", "Well?", exits=0)["queries"]
    assert [bool(each["error"]) for each in failed] == [True] * len(refused)
    assert "did not end within" in failed[-1]["error"]
    assert (len(long["rows"]), long["has_more"]) == (50, True)
    assert "may not be all the rows" in results(model)[-1]
    assert private.read_text() == "word\nswordfish\n"
    assert {request.path for request in model.requests} == {PATH}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's data")
def test_no_value_takes_a_query_past_its_memory(sqlite_project, model):
    set_up(sqlite_project, model)
    giants = ["length(repeat(id, 2000000000))", "len(range(price * 100000000))"]
    says(model, "Many.", *(f"SELECT {each} FROM mirror.things" for each in [*giants, "count(*)"]))
    *failed, small = sqlite_project.json("ask", "Well?", exits=0)["queries"]
    assert ["memory" in each["error"] for each in failed] == [True, True]
    assert small["rows"] == [["3"]]


def test_a_watch_is_not_said_to_reach_as_far_back_as_its_source(sqlite_project, model):
    project = sqlite_project
    set_up(project, model)
    says(model, "There are 0.", "SELECT count(*) FROM verdicts.news")
    assert "Nothing of verdicts.news is stored." in project.vedette("ask", "How many?").stdout
    assert "(empty)" in model.posted[0]["messages"][0]["content"]
    project.set_time("2027-03-05T07:00Z")
    project.export(*ROWS, ["K4", "New", "Acme", 1], columns=COLUMNS)
    project.sync()
    says(model, "There is 1.", "SELECT count(*) FROM verdicts.news")
    said = project.vedette("ask", "How many?").stdout
    assert "It gave 1 row: 1\n" in said
    assert "verdicts.news begins on 2027-03-05." in said
    assert "(since 2027-03-05)" in model.posted[-1]["messages"][0]["content"]


def test_a_member_asks_of_their_own_history_at_their_own_cost(project, model, site, receiver):
    set_up(project, model, members={"allow_private": True, "usd_per_day": 0.003})
    for name in ("bob", "ann"):
        site.routes[f"/{name}"] = f"<html><title>Only for {name}</title><body><p>The news of the day.</p></body></html>"
        Member(project, name, receiver).watch(site.url(f"/{name}"), "own", notify=[])
    project.sync()
    tried = ["FROM mirror.things", "FROM verdicts.news", "SELECT _object_id FROM mirror.own", "FROM history.own"]
    says(model, "It is there [1].", *tried)
    with open_project(load_config(project.path), project.now) as opened:
        report = ask(opened, Actor("ann", Role.MEMBER), "What is there?")
        assert [bool(each["error"]) for each in report["queries"]] == [True, True, True, False]
        assert [(each["source"], each["label"]) for each in report["citations"]] == [("own", "Only for ann")]
        assert not any(word in f"{report} {model.posted}" for word in ("bob", "Router", "vendor", "web/"))
        assert "daily limit of ann" in ask(opened, Actor("ann", Role.MEMBER), "And now?")["reason"]
        assert ask(opened, Actor("bob", Role.MEMBER), "What is there?")["calls"] == 2
        viewer = Actor("vera", Role.VIEWER)
        assert (bool(call_in_full(opened, 1)), call_in_full(seen_by(opened, viewer), 1)) == (True, None)
        with pytest.raises(Forbidden):
            ask(opened, viewer, "What is there?")


def test_a_model_without_tools_may_write_its_query_and_name_its_items(sqlite_project, model):
    set_up(sqlite_project, model)
    model.script = [completion(f"Try this:\n```sql\n{OF_ACME};\n```"), completion("1. The router flaw, in 2027.")]
    report = sqlite_project.json("ask", "What of Acme?", exits=0)
    assert ([each["sql"] for each in report["queries"]], report["citations"][0]["id"]) == ([OF_ACME], "K1")
    assert [message["role"] for message in model.posted[1]["messages"]] == ["system", "user", "assistant", "user"]


def test_a_budget_an_outage_and_endless_queries_end_it_with_the_reason(sqlite_project, model):
    project = sqlite_project
    set_up(project, model, budget={"calls_per_day": 10})
    model.script = [error(503)]
    script(model, *[("query", {"sql": "DESCRIBE mirror.things"})] * 9)
    down, endless, broke = (project.json("ask", f"Question {number}", exits=1) for number in range(3))
    assert [each["outcome"] for each in (down, endless, broke)] == ["failed"] * 3
    assert (down["cost_usd"], endless["calls"], broke["calls"], len(model.posted)) == (0, 8, 2, 11)  # an outage is free
    assert ["price", "BIGINT"] in [row[:2] for row in endless["queries"][0]["rows"]]
    assert "after 8 turns" in endless["reason"]
    assert "budget is used up" in broke["reason"]


def test_without_a_model_it_says_what_to_set(sqlite_project):
    sqlite_project.watch()
    assert "Add a top-level `model:`" in sqlite_project.vedette("ask", "Well?", exits=2).output
    assert "Write a question" in sqlite_project.vedette("ask", " ", exits=2).output
    with visiting(sqlite_project) as visitor:
        assert "Add a top-level model:" in visitor.open("/ask").texts(".notice")[0]
