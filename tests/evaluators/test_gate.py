"""The gate, through `vedette run`. The tickets are made up, and the model matches those that hold its keyword."""

import random

import duckdb
import pytest

from tests.support.model_server import PATH, error
from tests.support.needs import absent
from vedette.evaluators.gate.estimate import estimate_recall
from vedette.evaluators.judge.embeddings import Embedder

WORDS = [
    "請求書",
    "住所",
    "変更",
    "確認",
    "予約",
    "配送",
    "会員",
    "登録",
    "質問",
    "資料",
    "見積",
    "契約",
    "更新",
    "返品",
]


def tickets(count, start=0, trouble="本番が停止", words=WORDS):
    """Every fifth is about the trouble."""
    choose = random.Random(start).sample
    return [
        [f"t{n}", " ".join([*choose(words, 4), trouble if n % 5 == 0 else choose(words, 1)[0]])]
        for n in range(start, start + count)
    ]


def watch(project, model, **settings):
    model.keyword = "停止"
    project.watch(model=model.config(concurrency=1), **{"recall": 0.9, "existing": "judge", **settings})


def arrive(project, rows, exits=0):
    project.export(*rows, name=f"exports/{rows[0][0]}.csv")
    return project.sync(exits=exits)


def gate(project):
    return project.json("status")["watches"]["news"]["gate"]


def last_evaluation(project, item_id):
    return project.json("explain", item_id)[0]["versions"][-1]["watches"]["news"]


def ids_where(project, condition):
    joined = "evaluations JOIN objects ON objects.id = object_id"
    return project.column(f"SELECT external_id FROM {joined} WHERE {condition} ORDER BY evaluations.id")


@pytest.fixture
def trained(sqlite_project, model):
    watch(sqlite_project, model)
    arrive(sqlite_project, tickets(75))
    assert not gate(sqlite_project)["open"]
    return sqlite_project


def test_it_learns_within_one_pass_and_the_next_process_carries_on(project, model):
    watch(project, model)
    output = arrive(project, tickets(130))
    report = gate(project)
    assert len(project.alerts()) == 26
    assert report["skipped"] == 130 - len(model.posted) > 35
    assert f"skipped {report['skipped']}" in output
    assert report["calls_saved"] == report["skipped"]
    assert report["saved_usd"] == pytest.approx(report["skipped"] * 0.002)
    assert report["recall"]["low"] < report["recall"]["estimate"] == 1
    assert "95% interval" in project.vedette("status").output

    skipped = ids_where(project, "status = 'skipped'")[0]
    evaluation = last_evaluation(project, skipped)
    assert (evaluation["stage"], evaluation["verdict"], evaluation["gate"]["audit"]) == ("gate", None, False)
    assert f"scored it {evaluation['gate']['score']:.2f}" in project.vedette("explain", skipped).output
    audited = ids_where(project, "gate_chance < 1 AND status = 'unmatched'")
    assert len(audited) == report["audits"] > 0
    assert "An audit" in project.vedette("explain", audited[0]).output

    project.export(*tickets(20, 130), name="exports/more.csv")
    project.spawn("run", "--force", "--no-marts").communicate()
    assert len(project.alerts()) == 30
    assert gate(project)["skipped"] >= report["skipped"] + 12


def test_with_too_few_matches_it_stays_open_and_says_why(sqlite_project, model):
    watch(sqlite_project, model)
    arrive(sqlite_project, [row for n, row in enumerate(tickets(80)) if n % 5 or n < 20])
    assert len(model.posted) == 68
    assert "needs 10 matches and 50 other verdicts, and has 4 and 64" in sqlite_project.vedette("status").output


def test_an_edit_opens_it_and_a_new_name_does_not(trained, model):
    renamed = trained.config["watches"]["news"] | {"renamed_from": "news"}
    trained.configure(watches={"renamed": renamed})
    trained.run()
    assert not trained.json("status")["watches"]["renamed"]["gate"]["open"]

    watch(trained, model, condition="Someone wants a refund.", renamed_from="renamed")
    assert "edited" in gate(trained)["why_open"]
    arrive(trained, tickets(10, 75))
    assert (gate(trained)["asked"], gate(trained)["skipped"]) == (10, 0)
    assert trained.count("gate_examples") == 10


def test_it_reopens_when_the_kind_of_match_changes(trained, model):
    model.keyword = "返品"  # so far a sign of no match
    usual = [word for word in WORDS if word != "返品"]
    output = arrive(trained, tickets(250, 75, trouble="返品", words=usual))
    assert "drifted" in output
    assert not gate(trained)["open"]
    assert {(f"t{n}", "created") for n in range(275, 325, 5)} <= set(trained.alerts())


def test_it_tells_a_fall_from_a_rise_and_never_skips_what_would_arm_an_alert(sqlite_project, model):
    draw = random.Random(1)
    prices = {f"p{n}": draw.randrange(200, 900) for n in range(130)}
    falls = set(list(prices)[::5])

    def export(step):
        rows = [[name, f"商品{name}", price + step(name)] for name, price in prices.items()]
        sqlite_project.export(*rows, columns=("id", "title", "price"))
        sqlite_project.sync()

    def judge(request):
        text = request.json["messages"][-1]["content"]
        before, after = (int(text.split(f"{sign} price: ")[1].split()[0]) for sign in "-+")
        model.keyword = "price" if after < before else "nothing"
        return model.judge(request)

    watch(sqlite_project, model, existing="skip", alert="on_becoming_true")
    model.routes[PATH] = judge
    export(lambda name: 0)
    export(lambda name: -50 if name in falls else 50)
    assert {name for name, _ in sqlite_project.alerts()} == falls
    assert gate(sqlite_project)["skipped"] > 35

    prices = {name: prices[name] for name in falls}
    export(lambda name: 0)
    assert set(ids_where(sqlite_project, "evaluations.version = 3 AND status = 'unmatched'")) == falls


def test_an_audit_whose_call_failed_is_still_made(trained, model):
    model.routes[PATH] = lambda request: error(400)
    arrive(trained, [row for n, row in enumerate(tickets(100, 75)) if n % 5], exits=1)
    owed = ids_where(trained, "status = 'pending' AND gate_chance < 1")
    assert owed

    model.routes[PATH] = model.judge
    watch(trained, model, recall=0.5)
    trained.sync()
    assert {last_evaluation(trained, item)["status"] for item in owed} == {"unmatched"}


def test_a_mark_teaches_it_until_it_is_undone(trained):
    first, second, third = (f"{' '.join(WORDS[:4])} 返金がまだです{ending}" for ending in ("", "ね", "よ"))
    arrive(trained, [["missed", first]])
    assert last_evaluation(trained, "missed")["status"] == "skipped"
    trained.vedette("feedback", "missed", "--missed")
    arrive(trained, [["alike", second]])
    assert last_evaluation(trained, "alike")["gate"]["chance"] == 1

    trained.vedette("feedback", "missed", "--undo")
    arrive(trained, [["later", third]])
    assert last_evaluation(trained, "later")["gate"]["chance"] < 1


def test_a_backfill_judges_what_it_skipped_and_pays_for_nothing_else(trained, model):
    before = gate(trained)
    report = trained.json("backfill", "news", "--yes", exits=0)
    assert report["backfill"]["calls"] == before["skipped"] > 0
    assert len(model.posted) == 75
    assert gate(trained) == before


@pytest.mark.thorough
def test_the_funnel_counts_skips(trained):
    trained.vedette("run")
    with duckdb.connect(trained.folder / ".vedette" / "marts.duckdb", read_only=True) as reader:
        funnel = reader.sql("SELECT sum(passed_rules), sum(judged), sum(skipped_by_gate) FROM funnel").fetchall()[0]
    assert funnel == (75, gate(trained)["asked"], gate(trained)["skipped"])


@pytest.mark.parametrize("had_embeddings", [False, True])
def test_without_its_embedding_model_it_works_or_opens_and_says_so(sqlite_project, model, monkeypatch, had_embeddings):
    english = ["invoice", "address", "change", "booking", "delivery", "member", "question", "quote", "contract"]
    watch(sqlite_project, model)
    model.keyword = "OUTAGE"
    if had_embeddings:
        try:
            Embedder()
        except Exception as cause:
            absent(f"the embedding model could not be downloaded: {cause}")
    else:
        monkeypatch.setenv("VEDETTE_LOCAL_MODEL", str(sqlite_project.folder / "nowhere"))
    arrive(sqlite_project, tickets(75, trouble="total OUTAGE", words=english))
    before = gate(sqlite_project)

    monkeypatch.setenv("VEDETTE_LOCAL_MODEL", str(sqlite_project.folder / "nowhere"))
    assert "could not be loaded" in arrive(sqlite_project, tickets(15, 75, trouble="total OUTAGE", words=english))
    after = gate(sqlite_project)
    assert len(sqlite_project.alerts()) == 18
    assert (before["open"], after["open"]) == (False, had_embeddings)
    assert (after["skipped"] == before["skipped"]) == had_embeddings
    assert "could not be loaded" in sqlite_project.vedette("status").output


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"recall": 95, "condition": "x"}, "such as 0.95"), ({"recall": 0.95}, "Add `condition:`")],
)
def test_a_recall_that_cannot_work_is_a_config_error(sqlite_project, settings, message):
    sqlite_project.watch(**settings)
    assert message in sqlite_project.run(exits=2)


def test_the_interval_holds_the_true_recall_and_narrows_with_evidence():
    draw = random.Random(0)

    def audited(matches):
        chances = [draw.choice([0.03, 0.1, 0.5]) for _ in range(matches // 10)]
        caught = [chance for chance in chances if draw.random() < chance]
        found = matches - len(chances) + len(caught)
        return found / matches, estimate_recall(found, caught, 10 * matches, 0.03)

    few, many = ([audited(matches) for _ in range(200)] for matches in (300, 30_000))
    assert sum(recall.low <= true <= recall.high for true, recall in few + many) >= 380
    assert max(recall.high - recall.low for _, recall in many) < 0.05
