"""The commits and statements of one unit of work. Alone in its queue, it shares none of them with another."""

import pytest

from tests.support.costs import Cost, cost_of
from vedette.config.load import load_config
from vedette.core.domain import Stage
from vedette.engine.runner import drain_stage
from vedette.engine.startup import open_project


def cost_in(last, project):
    """Of that stage, after those before it have done their work."""
    with open_project(load_config(project.path), project.now) as opened:
        for stage in Stage:
            cost = cost_of(lambda stage=stage: drain_stage(opened, stage, opened.config.names_in(stage)))
            if stage == last:
                return cost
    raise AssertionError(last)


def test_a_verdict_that_matches(project, model, receiver):
    project.watch(receiver=receiver, model=model, existing="judge")
    project.export(["1", "OUTAGE"])
    assert cost_in(Stage.JUDGMENTS, project) == Cost(2, 28 if project.database else 23)
    assert (project.column("SELECT status FROM llm_calls"), project.count("actions")) == (["ok"], 1)


def test_a_delivery(project, receiver):
    project.watch(receiver=receiver, existing="judge")
    project.export(["1", "OUTAGE"])
    assert cost_in(Stage.ALERTS, project) == Cost(2, 8)
    assert receiver.posted_ids == ["1"]


@pytest.mark.parametrize(
    ("page", "on_sqlite", "on_postgres"),
    [("<main>Old</main>", 16, 19), ("<main>Old</main>Other bytes", 16, 19), ("<main>New</main>", 28, 31)],
)
def test_a_poll(project, site, page, on_sqlite, on_postgres):
    project.watch({"type": "page", "urls": site.url(), "every": "1h"})
    site.routes["/"] = "<main>Old</main>"
    project.run()
    site.routes["/"] = page
    project.wait(hours=1)
    assert cost_in(Stage.MIRROR, project) == Cost(2, on_postgres if project.database else on_sqlite)
    assert (len(site.requests), project.count("evaluations")) == (2, "New" in page)
