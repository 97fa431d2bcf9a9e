"""`VedetteResource`: all rows, or each once by a cursor."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import dagster as dg
import psycopg2
import pytest

from tests.support.model_server import PATH, error
from tests.support.needs import CHECKOUT
from tests.support.workspace import TICKETS, Workspace, eventually
from vedette.core.errors import UsageError
from vedette.db import settled
from vedette.pipelines import VedetteResource

COLUMNS = ("id", "title", "hours")
ROWS = [["1", "OUTAGE", "2.5"], ["2", "calm", "1"]]


def watching(project, **settings):
    project.watch(existing="judge", **settings)
    project.export(*ROWS, columns=COLUMNS)
    project.run()
    return VedetteResource(config=str(project.path))


def test_records_are_typed_and_a_cursor_gives_each_version_once(project):
    vedette = watching(project)
    assert vedette.records("things").set_index("id")["hours"].to_dict() == {"1": 2.5, "2": 1.0}
    first, cursor = vedette.records_since("things", None)
    nothing, same = vedette.records_since("things", cursor)
    assert (len(first), len(nothing), same, list(nothing.columns)) == (2, 0, cursor, list(first.columns))

    project.export(["1", "OUTAGE", "4"], columns=COLUMNS)
    project.sync()
    project.sync()
    later, _ = vedette.records_since("things", cursor)
    assert later[["id", "_change", "hours"]].to_numpy().tolist() == [["1", "updated", 4], ["2", "deleted", 1]]
    assert list(vedette.records("things")["id"]) == ["1"]


def test_a_change_that_is_judged_after_a_later_one_is_not_skipped(project, model):
    vedette = watching(project, model=model)
    assert vedette.verdicts("news").set_index("id")["is_match"].to_dict() == {"1": True, "2": False}
    _, cursor = vedette.verdicts_since("news", None)
    model.routes[PATH] = lambda request: error(500) if b"late" in request.body else model.judge(request)
    project.export(*ROWS, ["3", "a late OUTAGE", "1"], ["4", "OUTAGE again", "1"], columns=COLUMNS)
    project.sync(exits=None)
    seen, cursor = vedette.verdicts_since("news", cursor)
    assert list(seen["id"]) == ["4"]

    model.routes[PATH] = model.judge
    project.wait(hours=1)
    project.run()
    assert list(vedette.verdicts_since("news", cursor)[0]["id"]) == ["3"]


def test_a_version_that_commits_after_one_with_a_higher_id_is_not_skipped(tmp_path, postgres_url, monkeypatch):
    project = Workspace(tmp_path, postgres_url)
    vedette = watching(project)
    _, cursor = vedette.records_since("things", None)
    again = (
        "INSERT INTO object_versions (object_id, version, change, block_id, line, has_raw, seen_at, poll_run_id) "
        "SELECT object_id, 2, 'updated', block_id, line, has_raw, seen_at, poll_run_id FROM object_versions "
        "WHERE id = %s"
    )
    pauses, sleep = [], settled.time.sleep
    monkeypatch.setattr(settled.time, "sleep", lambda seconds: (pauses.append(seconds), sleep(seconds)))
    with ThreadPoolExecutor() as pool, closing(psycopg2.connect(postgres_url)) as slow:
        slow.cursor().execute(f"SET search_path TO vedette; {again}", [1])
        project.rows(again % 2)
        reading = pool.submit(vedette.records_since, "things", cursor)
        eventually(lambda: reading.done() or settled._PAUSE_SECONDS in pauses)
        slow.commit()
        first, cursor = reading.result()
    second, _ = vedette.records_since("things", cursor)
    assert sorted([*first["id"], *second["id"]]) == ["1", "2"]


def test_a_wrong_name_or_cursor_is_named_and_a_cursor_follows_a_rename(sqlite_project):
    vedette = watching(sqlite_project)
    _, cursor = vedette.records_since("things", None)
    with pytest.raises(UsageError, match=r"no source `thing`\. Did you mean `things`"):
        vedette.records("thing")
    for wrong in (cursor, "17", ""):
        with pytest.raises(UsageError, match=r"no cursor of verdicts\.news"):
            vedette.verdicts_since("news", wrong)
    sqlite_project.configure(sources={"rows": TICKETS | {"renamed_from": "things"}}, watches={})
    sqlite_project.run()
    assert vedette.records_since("rows", cursor)[0].empty


def test_the_manual_s_asset_keeps_its_cursor_in_its_metadata(sqlite_project, monkeypatch):
    project, example = sqlite_project, {}
    project.configure(sources={"things": TICKETS}, watches={"outages": {"source": "things", "existing": "judge"}})
    page = (CHECKOUT / "docs/topics/dagster.md").read_text()
    exec(page.split("```python\n")[1].split("```")[0], example)
    monkeypatch.chdir(project.folder)
    job, counts = example["defs"].resolve_implicit_global_asset_job_def(), []
    with dg.DagsterInstance.ephemeral() as instance:
        for rows in (ROWS, [*ROWS, ["3", "A third", "1"]]):
            project.export(*rows, columns=COLUMNS)
            project.sync()
            [event] = job.execute_in_process(instance=instance).asset_materializations_for_node("new_outages")
            counts.append(event.metadata["matches"].value)
    assert counts == [2, 1]
