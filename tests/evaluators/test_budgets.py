"""Daily budgets. The simulated model charges $0.002 a call."""

import signal
import subprocess
import sys
import threading

import pytest

from tests.support.model_server import PATH, error
from tests.support.workspace import TICKETS, eventually

CALL_USD = 0.002


def tickets(count):
    return [(f"t{number}", f"OUTAGE {number}") for number in range(count)]


def judged(project, watch="news"):
    return project.json("status")["watches"][watch]["matched"]


def three_watches(project, model, **sections):
    """Each has a model of its own, and the most important comes last."""
    watches = {
        name: {
            "source": "things",
            "existing": "judge",
            "condition": f"It is broken ({name}).",
            "priority": name,
            "model": model.config(name=name),
        }
        for name in ("low", "normal", "high")
    }
    project.configure(sources={"things": TICKETS}, watches=watches, **sections)


@pytest.mark.parametrize("budget", [{"calls_per_day": 3}, {"usd_per_day": 3 * CALL_USD}])
def test_work_waits_at_the_limit_and_goes_on_at_the_users_midnight(project, model, budget):
    project.set_time("2027-01-10T14:00:00+00:00")  # 23:00 in Tokyo
    project.configure(timezone="Asia/Tokyo")
    project.watch(model=model, existing="judge", budget=budget)
    project.export(*tickets(5))

    assert "The budget of news is used up" in project.run(exits=1)
    project.sync(exits=1)
    project.vedette("retry")
    project.wait(minutes=55)
    project.run(exits=1)
    assert len(model.posted) == 3
    assert project.problems() == [("budget", 2)]
    assert project.rows("SELECT attempts, outages FROM evaluations WHERE status = 'pending'") == [(0, 0)] * 2
    waiting = project.column(
        "SELECT external_id FROM objects JOIN evaluations e ON object_id = objects.id WHERE e.status = 'pending'"
    )
    assert "waits for a budget" in project.vedette("explain", waiting[0]).output

    project.wait(minutes=10)
    project.run()
    assert judged(project) == len(model.posted) == 5
    today, _default = project.json("status")["budgets"]
    assert (today["calls"], today["usd"], today["used_up"]) == (2, pytest.approx(2 * CALL_USD), False)


def test_raising_the_budget_lets_work_go_on(sqlite_project, model):
    project = sqlite_project
    project.watch(model=model, existing="judge", budget={"calls_per_day": 1})
    project.export(*tickets(3))
    project.run(exits=1)
    assert "Not tried" in project.vedette("check", exits=1).output

    project.watch(model=model, existing="judge", budget={"calls_per_day": 10, "usd_per_day": 2})
    project.run()

    assert judged(project) == len(model.posted) == 3
    assert "Budget of news today: $0.006 of $2.00, 3 of 10 calls" in project.vedette("status").output


def test_the_overall_budget_goes_to_the_highest_priority_across_models(project, model):
    project.set_time("2027-01-10T12:00:00+00:00")
    three_watches(project, model, budget={"calls_per_day": 8})
    project.export(*tickets(6))

    project.run(exits=1)
    assert [judged(project, name) for name in ("high", "normal", "low")] == [6, 2, 0]

    project.wait(days=1)
    project.run(exits=1)
    assert [judged(project, name) for name in ("high", "normal", "low")] == [6, 6, 4]


def test_a_watch_at_its_own_limit_holds_up_no_other(sqlite_project, model):
    project = sqlite_project
    three_watches(project, model, budget={"calls_per_day": 100})
    project.config["watches"]["high"]["budget"] = {"calls_per_day": 1}
    project.configure()
    project.export(*tickets(3))

    project.run(exits=1)

    assert [judged(project, name) for name in ("high", "normal", "low")] == [1, 3, 3]


def test_the_operator_is_told_once_and_hears_of_the_recovery(sqlite_project, model, receiver):
    project = sqlite_project
    project.set_time("2027-01-10T12:00:00+00:00")
    hook = {"ops": {"type": "webhook", "url": receiver.url("/hook")}}
    three_watches(project, model, budget={"calls_per_day": 5}, destinations=hook, operator="ops")
    project.export(*tickets(2))
    project.run(exits=1)
    project.export(*tickets(3))  # now the other watches wait too
    project.sync(exits=1)
    project.configure(lease="2m")  # any edit looks at the waiting work again, which is no recovery
    assert project.problems() == [("overall budget", 1), ("overall budget", 2), ("overall budget", 1)]
    project.sync(exits=1)

    (notice,) = receiver.posted
    assert [each["label"] for each in notice["broken"]] == ["overall budget"]

    project.wait(days=1)
    project.run()
    assert [[each["label"] for each in later["recovered"]] for later in receiver.posted[1:]] == [["overall budget"]]


def test_stored_answers_and_rules_are_free(sqlite_project, model):
    project = sqlite_project
    project.watch(model=model, existing="judge")
    project.configure(budget={"calls_per_day": 2})
    project.export(*tickets(2))
    project.run()

    news = project.config["watches"]["news"]
    project.configure(watches={"news": news, "twin": news, "plain": {"source": "things", "existing": "judge"}})
    project.run()

    assert judged(project, "twin") == judged(project, "plain") == len(model.posted) == 2


def test_an_outage_uses_up_no_budget(sqlite_project, model):
    project = sqlite_project
    project.watch(model=model, existing="judge", budget={"calls_per_day": 2})
    project.export(*tickets(2))
    model.routes[PATH] = lambda request: error(503)
    project.run(exits=1)

    model.routes[PATH] = model.judge
    project.sync()

    assert judged(project) == 2


def test_an_answer_without_usage_is_charged_its_estimate(sqlite_project, model):
    project = sqlite_project
    model.routes[PATH] = lambda request: model.judge(request) | {"usage": None}
    project.watch(model=model, existing="judge", budget={"usd_per_day": 0.001})
    project.export(*tickets(3))

    project.run(exits=1)

    assert len(model.posted) == 1


def test_a_dollar_budget_needs_a_price(sqlite_project, model):
    project = sqlite_project
    project.export(*tickets(1))
    project.watch(model=model.config(price=None), budget={"usd_per_day": 1})
    assert "watches.news.budget.usd_per_day: the price of the model `test-model`" in project.run(exits=2)

    project.watch(model=model.config(price=None), budget={"calls_per_day": 1})
    project.run()
    project.configure(budget={"usd_per_day": 1})
    assert "`price:" in project.run(exits=2)

    project.configure(model=model.config(name="gpt-6.1-terra", price=None))
    project.run()
    project.configure(budget={})
    assert "set `usd_per_day` or `calls_per_day`" in project.run(exits=2)


def test_the_price_list_is_not_loaded_without_a_dollar_budget(sqlite_project, model):
    sqlite_project.watch(model=model.config(price=None), budget={"calls_per_day": 1})
    code = (
        "import sys, pathlib, vedette.config.load as c; c.load_config(pathlib.Path(sys.argv[1])); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code, sqlite_project.path], text=True).split()
    assert "vedette.evaluators.llm.budget_settings" in loaded
    assert "genai_prices" not in loaded


def test_four_workers_overshoot_by_less_than_one_call(project, model):
    limit, together = 0.101, threading.Barrier(12)

    def judge(request):
        if len(model.posted) <= together.parties:
            together.wait(120)  # three calls from each of the four workers are in flight at once
        return model.judge(request)

    model.routes[PATH] = judge
    project.watch(model=model.config(concurrency=3), existing="judge")
    # A zone in which it is about noon, so that the day does not end during the test.
    project.configure(budget={"usd_per_day": limit}, timezone=f"Etc/GMT{project.now().hour - 12:+d}")
    project.export(*tickets(80))
    project.apply()
    workers = [project.fork("worker", "--no-marts") for _ in range(4)]
    try:
        unsettled = "SELECT 1 FROM evaluations WHERE status = 'pending' AND held_until IS NULL"
        eventually(lambda: model.posted and not project.rows(unsettled))
    finally:
        for worker in workers:
            worker.send_signal(signal.SIGTERM)
        exits = [worker.wait(60) for worker in workers]

    assert exits == [0] * 4
    assert not together.broken
    assert limit <= len(model.posted) * CALL_USD < limit + CALL_USD
    assert project.json("status")["budgets"][0]["usd"] == pytest.approx(len(model.posted) * CALL_USD)
