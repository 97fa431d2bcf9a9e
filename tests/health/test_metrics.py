"""`/metrics`, against what the servers saw."""

from tests.support import workflows
from tests.support.feeds import feed_source, numbered
from tests.support.forks import KILLED, Forks
from tests.support.inbox import TOKENS, Visitor, visiting
from tests.support.metrics import scrape
from tests.support.model_server import error
from tests.support.server import Reply

SCRAPER = "scraper-0123456789abcdef"


def test_polls_are_counted_and_outlast_their_rows(project, site):
    project.watch(feed_source(site))
    site.routes["/feed"] = numbered(1)
    before = scrape(project)
    assert (before("polls_due", source="things"), before("polls_started_total", source="things")) == (1, 0)
    project.run()
    site.script = [Reply(status=500), Reply(status=429)]
    project.sync(exits=1)
    project.sync(exits=1)

    seen = scrape(project)
    assert seen("polls_started_total") == len(site.requests) == 3
    assert (seen("polls_due"), seen("polls_succeeded_total"), seen("polls_failed_total", status="failed")) == (0, 1, 2)
    assert seen.tasks("polls") == (3, 1, 2, 0)
    assert seen("rate_limits_total", by="source") == 1
    assert seen("run_duration_seconds_count", kind="poll", name="things") == 3
    project.rows("DELETE FROM poll_runs")
    assert scrape(project).samples == seen.samples


def test_a_rate_limit_that_a_poll_sits_out_is_counted(sqlite_project, site):
    sqlite_project.watch({"type": "rest", "url": site.url("/items"), "key": "id", "paging": {"by": "link"}})
    first_page = Reply([{"id": 1}], headers={"Link": '</items?page=2>; rel="next"'})
    site.script = [first_page, Reply(status=429, headers={"Retry-After": "0"}), [{"id": 2}]]
    sqlite_project.run()
    seen = scrape(sqlite_project)
    assert (seen("rate_limits_total", by="source"), seen("polls_succeeded_total")) == (1, 1)


def test_a_killed_process_leaves_counted_what_it_committed_and_no_more(sqlite_project, receiver):
    project = sqlite_project
    project.watch(receiver=receiver, hook={"idempotent": True}, existing="judge")
    project.export(["1", "a"])
    with Forks() as forks:
        assert forks.run(project, before="SELECT 1 FROM poll_runs WHERE status = 'ok'") == KILLED
        project.wait(seconds=61)
        assert forks.run(project, after="SELECT 1 FROM action_attempts") == KILLED
    project.wait(seconds=61)
    project.run()
    seen = scrape(project)
    assert seen.tasks("polls") == seen.tasks("actions") == (2, 1, 0, 1)
    assert seen("polls_failed_total", status="interrupted") == seen("polls_succeeded_total") == 1
    assert seen("sends_total") == len(receiver.posted) == 1


def test_a_workflow_s_run_is_a_task_with_a_duration_and_a_cost(sqlite_project, model):
    project = sqlite_project
    workflows.start(project, {"name": "draft", "type": "llm", "prompt": "Reply."}, model=model)
    project.configure(model=model.config(name='a "quoted\\" model'))
    model.script = [error(429)]
    project.run(exits=None)
    project.wait(minutes=30)
    project.run()
    seen = scrape(project)
    assert seen.tasks("workflow_runs") == (2, 1, 1, 0)
    assert seen("model_calls_total", model=r"a \"quoted\\\" model") == len(model.posted) == 2
    assert (seen("model_cost_usd_total"), seen("rate_limits_total", by="model")) == (0.002, 1)
    buckets = [seen("run_duration_seconds_bucket", name="flow", le=bound) for bound in ("300", "3600", "+Inf")]
    assert buckets == [0, 1, 1]
    assert 1800 <= seen("run_duration_seconds_sum", kind="workflow") <= 3600


def test_a_scraper_s_token_opens_the_metrics_alone(sqlite_project):
    sqlite_project.configure(inbox={"tokens": TOKENS, "metrics_token": SCRAPER})

    def status(visitor: Visitor, path, token, **headers):
        return visitor.get(path, headers={"Authorization": f"Bearer {token}", **headers}).status_code

    with visiting(sqlite_project) as inbox:
        assert [status(inbox, "/metrics", token) for token in (SCRAPER, TOKENS["ana"], "wrong")] == [200, 200, 401]
        assert status(inbox, "/", SCRAPER) == 401
        assert status(inbox, "/metrics", SCRAPER, Host="elsewhere.example") == 421
