"""The marts and `vedette sql`, against the model server, the receiver and the other commands.

dbt is slow to start, so the tests share one project and one build.
"""

import csv
import io
import json
import shutil
from datetime import timedelta
from types import SimpleNamespace

import duckdb
import pytest

from tests.support.model_server import PATH, ModelServer, completion, error
from tests.support.needs import CHECKOUT
from tests.support.server import Reply, Server
from tests.support.workspace import TICKETS, Workspace
from vedette.analytics import dataframe
from vedette.analytics.dbt import Dbt
from vedette.analytics.marts import drop_exports, marts_are_stale
from vedette.analytics.templates import are_constant
from vedette.config.load import load_config
from vedette.engine.startup import open_project

FORMULA = '=HYPERLINK("x") OUTAGE'
TITLES = {"1": "spam", "2": "odd", "3": "calm", "4": FORMULA, "5": "OUTAGE 停止"}


def export(project, prices):
    rows = [[name, title, prices.get(name, "")] for name, title in TITLES.items()]
    project.export(*rows, columns=("id", "title", "price"))


def answer(model, request):
    if b"never answered" in request.body:
        return error(503)
    return completion("junk") if b"Title: odd" in request.body else model.judge(request)


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    project = Workspace(tmp_path_factory.mktemp("marts"))
    project.set_time("2027-03-31T09:00:00+00:00")
    with ModelServer() as model, Server(default_status=200) as receiver, Server() as site:
        model.routes[PATH] = lambda request: answer(model, request)
        model.extract = lambda text: {"length": 20 if "price: 12" in text else 10}
        receiver.script = [Reply(), Reply(status=404)]
        news = {"where": 'item.title != "spam"', "existing": "judge", "owner": "support", "run": "flow"}
        project.watch(receiver=receiver, model=model.config(max_attempts=1), extract={"length": "integer"}, **news)
        stuck = {"source": "more", "condition": "It is never answered.", "model": model.config(name="down")}
        project.configure(
            dbt="own",
            workflows={"flow": {"steps": [{"name": "ok", "type": "approval", "question": "Go on?"}]}},
            watches=project.config["watches"] | {"stuck": stuck},
            sources={
                "things": TICKETS,
                "gone": TICKETS | {"path": "gone.csv"},
                "more": {"type": "feed", "urls": [site.url("/feed")]},
            },
        )
        project.write("own/models/by_owner.sql", "select owner, sum(calls) as calls from {{ ref('cost') }} group by 1")
        project.write("own/models/broken.sql", "select no_such_column from {{ ref('cost') }}")
        project.write("own/models/below_broken.sql", "from {{ ref('broken') }}")
        project.write("own/models/prices.sql", "select id, price from {{ source('mirror', 'things') }} where price > 0")
        project.write("own/models/drops.sql", "{{ config(materialized='view') }} from history.things where price > 0")
        project.write("own/models/misspelt.sql", "select prise from {{ source('history', 'things') }}")
        project.write("own/tests/nothing_is_paid.sql", "from {{ ref('by_owner') }} where calls > 0")

        entries = ""
        for hour, price in enumerate(["9.5", "12", "12"]):
            project.wait(minutes=59)
            stamp = (project.now() - timedelta(minutes=10)).isoformat()
            entries += f"<entry><id>e{hour}</id><title>E{hour}</title><updated>{stamp}</updated></entry>"
            feed = f'<feed xmlns="http://www.w3.org/2005/Atom"><title>F</title>{entries}</feed>'
            site.routes["/feed"] = Reply(feed.encode())
            export(project, {"3": price})
            project.run(exits=1)
        project.vedette("feedback", "things:4", "--right")
        project.vedette("feedback", "things:5", "--wrong")
        model.keyword = "calm"
        project.vedette("backfill", "news", "--yes", "--condition", "It is quiet.", exits=1)
        project.wait(minutes=5)
        problems = project.json("run")["problems"]
        yield SimpleNamespace(project=project, model=model, receiver=receiver, problems=problems)


@pytest.fixture
def project(world):
    return world.project


@pytest.fixture
def copy(project, tmp_path):
    copied = Workspace(shutil.copytree(project.folder, tmp_path / "copy"))
    copied.set_time(project.now().isoformat())
    return copied


def rows(project, query):
    return [tuple(row.values()) for row in project.json("sql", query, "--no-refresh", exits=0)]


def test_the_funnel_cost_and_deliveries_agree_with_the_servers(project, world):
    funnel = "SELECT owner, changes, passed_rules, judged, matched, delivered, undecided FROM funnel ORDER BY watch"
    assert rows(project, funnel) == [("support", 6, 5, 4, 2, 1, 1), (None, 2, 2, 0, 0, 0, 2)]
    assert rows(project, "SELECT sum(calls) FROM cost") == [(len(world.model.posted),)]
    cost = "SELECT purpose, calls, failed_calls, input_tokens, cost_usd FROM cost WHERE owner = 'support' ORDER BY 1"
    assert rows(project, cost) == [(purpose, 5, 1, 5000, pytest.approx(0.01)) for purpose in ("backfill", "live")]
    deliveries = "SELECT destination, messages, delivered, dead, attempts FROM deliveries"
    assert rows(project, deliveries) == [("hook", 2, 1, 1, len(world.receiver.posted))]


def test_field_history_has_own_and_extracted_values_once_for_each_version(project):
    history = "SELECT field, origin, backfill_id, value_number FROM field_history WHERE external_id = '3'"
    assert rows(project, f"{history} ORDER BY field, seen_at") == [
        ("length", "extracted", None, 10),
        ("length", "extracted", None, 20),
        ("price", "source", None, 9.5),
        ("price", "source", None, 12),
    ]


def test_health_delay_and_backlog(project):
    health = "SELECT source, stale_because FROM source_health ORDER BY 1"
    assert rows(project, health) == [("gone", "failing"), ("more", None), ("things", None)]
    assert rows(project, "SELECT source FROM polling WHERE failed_polls = polls") == [("gone",)]
    delay = "SELECT source, changes, median_delay_seconds, median_poll_gap_seconds FROM detection_delay ORDER BY 1"
    ten_minutes, gap = pytest.approx(600, abs=100), pytest.approx(59 * 60, abs=100)
    assert rows(project, delay) == [("more", 2, ten_minutes, gap), ("things", 1, None, gap)]
    growing = "SELECT name, waiting_2h_ago, waiting_1h_ago, waiting FROM backlog WHERE is_growing"
    assert rows(project, growing) == [("stuck", 0, 1, 2)]


def test_feedback_backfills_and_workflows_agree_with_their_commands(project):
    scores = [(s["backfill"], s["marked"], s["precision"], s["recall"]) for s in project.json("feedback")["quality"]]
    quality = 'SELECT backfill_id, marked, "precision", recall FROM feedback_quality ORDER BY 1 NULLS FIRST'
    assert rows(project, quality) == scores == [(None, 2, 0.5, 1), (1, 2, None, 0)]
    outcomes = "versions, newly_matched, no_longer_matched, still_matched, still_unmatched, unjudged, calls"
    assert rows(project, f"SELECT {outcomes} FROM backfill_comparison") == [(6, 2, 2, 0, 1, 1, 5)]
    runs = rows(project, "SELECT workflow, owner, status, approvals_waiting FROM workflow_runs")
    assert runs == [("flow", "support", "waiting", 1)] * len(project.json("approvals")) != []


def test_own_models_are_built_and_tested_and_a_broken_one_spares_the_rest(project, world):
    assert rows(project, "SELECT calls FROM by_owner WHERE owner = 'support'") == [(10,)]
    [message] = [problem["message"] for problem in world.problems if problem["stage"] == "marts"]
    assert "could not build broken" in message
    assert "could not build below_broken: skipped" in message
    assert message.endswith("These dbt tests failed: nothing_is_paid.")
    models = Dbt(project.folder / ".vedette", project.folder / "own").lineage().models
    assert [(m.reads_models, [*m.tests]) for m in models if m.name == "by_owner"] == [(["cost"], ["nothing_is_paid"])]


def test_own_models_read_the_typed_tables_which_a_query_has_as_they_are_now(project, copy, world):
    assert rows(project, "FROM prices") == [("3", 12)]
    assert rows(project, "SELECT price FROM drops") == [(9.5,), (12,)]
    assert rows(project, "SELECT count(*) FROM field_history WHERE field = 'Price'") == [(2,)]
    assert any("no column `prise`. Did you mean `price`?" in problem["message"] for problem in world.problems)
    export(copy, {"3": "13"})
    copy.run("--force", exits=1)
    assert rows(copy, "SELECT p.price, m.price FROM prices p JOIN mirror.things m USING (id)") == [(12, 13)]
    assert copy.json("sql", "SELECT price FROM prices") == [{"price": 13}]


def test_a_run_brings_the_file_and_the_export_up_to_date_without_starting_dbt(sqlite_project):
    project, state = sqlite_project, sqlite_project.folder / ".vedette"
    project.watch(existing="judge")
    for titles in (["first"], ["first", "second"]):
        project.export(*enumerate(titles))
        project.vedette("run", "--force")
        with duckdb.connect(state / "marts.duckdb", read_only=True) as marts:
            for table in ("alerts", f"'{state}/export/object_versions-*.parquet'"):
                assert marts.sql(f"SELECT list(title ORDER BY title) FROM {table}").fetchall() == [(titles,)]
    assert not (state / "dbt/dbt.log").exists()


def test_dbt_itself_builds_what_depends_on_the_data_and_agrees_with_its_compiled_sql(project, copy, world):
    assert not (project.folder / ".vedette/dbt/run/vedette").exists(), "dbt ran the plain models"
    count = """{{ run_query("select count(*) from " ~ ref('alerts'))[0][0] if execute else 0 }}"""
    copy.write("own/models/counted.sql", f"-- depends_on: {{{{ ref('alerts') }}}}\nselect {count} as n")
    [message] = [problem["message"] for problem in copy.json("run")["problems"] if problem["stage"] == "marts"]
    assert "could not build broken" in message
    assert "could not build below_broken: skipped" in message
    assert message.endswith("These dbt tests failed: nothing_is_paid.")
    assert rows(copy, "FROM counted") == [(2,)]
    for table in ("alerts", "field_history", "funnel", "backfill_comparison", "feedback_quality", "by_owner", "prices"):
        assert rows(copy, f"FROM {table} ORDER BY ALL") == rows(project, f"FROM {table} ORDER BY ALL")


@pytest.mark.parametrize(
    ("name", "text", "is_constant"),
    [
        ("a.sql", "{% for n in range(2) %}select {{ utc_day('x') }} from {{ ref('cost') }}{% endfor %}", True),
        ("a.sql", "{% test positive(model, column_name) %}from {{ model }} where {{ column_name }}{% endtest %}", True),
        ("a.sql", "select '{{ run_started_at }}'", False),
        ("a.sql", "{% macro today() %}{{ modules.datetime.date.today() }}{% endmacro %}", False),
        ("a.sql", "{% set found = adapter.get_columns_in_relation(ref('cost')) %}", False),
        ("a.sql", "{% materialization mine, default %}{% endmaterialization %}", False),
        ("a.yml", "arguments: {most: env_var('MOST')}", False),
        ("a.csv", "id\n1", False),
    ],
)
def test_compiled_sql_is_kept_only_if_it_cannot_vary(tmp_path, name, text, is_constant):
    (tmp_path / name).write_text(text)
    assert are_constant([tmp_path / name]) == is_constant


def test_every_column_is_documented_and_the_packaged_lineage_is_current(project, tmp_path):
    manifest = json.loads((project.folder / ".vedette/dbt/manifest.json").read_bytes())
    for model in Dbt(tmp_path).lineage().models:
        documented = manifest["nodes"][f"model.vedette.{model.name}"]["columns"]
        with duckdb.connect(project.folder / ".vedette/marts.duckdb", read_only=True) as marts:
            assert marts.table(model.name).columns == [name for name in documented if documented[name]["description"]]
    packaged = json.loads((CHECKOUT / "dbt/lineage.json").read_bytes())
    assert packaged["edition"] == Dbt(tmp_path).edition, "run `make lineage`"


def test_a_table_csv_and_a_dataframe(project):
    query = "SELECT title, -confidence AS n FROM alerts ORDER BY external_id"
    assert project.vedette("sql", query).stdout.splitlines() == [
        "title                      n",
        "----------------------  ----",
        f"{FORMULA}  -0.9",
        "OUTAGE 停止             -0.9",
        "2 rows",
    ]
    cells = list(csv.reader(io.StringIO(project.vedette("sql", query, "--csv").stdout)))
    assert cells == [["title", "n"], [f"'{FORMULA}", "-0.9"], ["OUTAGE 停止", "-0.9"]]
    assert project.vedette("sql", query, "--excel").stdout_bytes.startswith(b'\xef\xbb\xbf"title"')
    assert dataframe(query, project.path).to_dict("list") == {"title": [FORMULA, "OUTAGE 停止"], "n": [-0.9, -0.9]}


def test_odd_results_print(project):
    query = "SELECT 'nan'::DOUBLE a, 1.5 a, [DATE '2027-03-31'] l, TIMESTAMPTZ '2027-03-31 09:00+09' t"
    assert project.json("sql", query) == [{"a": None, "a_": 1.5, "l": ["2027-03-31"], "t": "2027-03-31T00:00:00Z"}]
    assert project.json("sql", "FROM range(0)") == []
    assert "The first 1,000 rows" in project.vedette("sql", "FROM range(5000)").output
    assert "\x1b" not in project.vedette("sql", "SELECT chr(27) || '[2J'").output
    pivot = "PIVOT cost ON purpose USING sum(calls) GROUP BY owner ORDER BY owner LIMIT 1;"
    assert project.json("sql", pivot) == [{"owner": "support", "backfill": 5, "live": 5}]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("DELETE FROM cost", "read-only"),
        ("SELECT 1; SELECT 2", "one SELECT"),
        ("", "one SELECT"),
        ("SET enable_external_access = true", "read-only"),
        ("COPY cost TO '{folder}/out.csv'", "read-only"),
        ("COPY (PIVOT cost ON purpose) TO '{folder}/out.csv'", "Parser Error"),
        ("FROM read_text('{folder}/vedette.yaml')", "the marts alone"),
        ("FROM glob('{folder}/*')", "the marts alone"),
        ("FROM read_csv('{url}')", "the marts alone"),
        ("FROM costs", "show tables"),
        ("SELEC 1", "syntax error"),
    ],
)
def test_a_query_only_reads_the_marts(project, site, query, message):
    query = query.format(folder=project.folder, url=site.url("/a.csv"))
    assert message in project.vedette("sql", query, exits=2).output
    assert not site.requests
    assert not (project.folder / "out.csv").exists()


@pytest.mark.thorough
def test_sql_is_fresh_builds_only_when_it_must_and_no_reader_blocks_it(copy, world):
    def is_stale():
        with open_project(load_config(copy.path), copy.now) as opened:
            return marts_are_stale(opened)

    query = "SELECT sum(delivered) AS n FROM funnel"
    copy.vedette("pause", "stuck")
    assert "Building" not in copy.vedette("sql", query).output
    with duckdb.connect(copy.folder / ".vedette/marts.duckdb", read_only=True) as reader:
        copy.vedette("resolve", world.receiver.posted[1]["id"], "--sent")
        copy.write("own/models/broken.sql", "select {{ ref('nowhere') }}")
        result = copy.vedette("sql", query, "--json")
        assert (json.loads(result.stdout), reader.sql(query).fetchall()) == ([{"n": 2}], [(1,)])
    assert "'nowhere' which was not found" in result.stderr
    assert is_stale(), "the tests have yet to run"


def test_dropping_the_exports_leaves_no_content(copy):
    with open_project(load_config(copy.path)) as opened:
        drop_exports(opened)
        assert marts_are_stale(opened)
    left = {path.name for path in (copy.folder / ".vedette").rglob("*")}
    assert not [name for name in left if name.endswith((".parquet", ".duckdb", ".log"))]
    assert "no marts yet" in copy.vedette("sql", "FROM alerts", "--no-refresh", exits=2).output
