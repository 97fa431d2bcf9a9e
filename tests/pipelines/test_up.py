"""`vedette up`, with Dagster's real processes and a real browser."""

import json
import re
from contextlib import contextmanager

import httpx
import psutil
import pytest
from playwright.sync_api import expect

from tests.support.hooks import PUSHED, post
from tests.support.processes import started
from tests.support.server import free_ports
from tests.support.workspace import TICKETS, Workspace, eventually


def processes_in(folder):
    return [each for each in psutil.process_iter(["cwd"]) if (each.info["cwd"] or "").startswith(str(folder))]


def is_materialised(dagster, name):
    query = "query($key: AssetKeyInput!) {assetNodes(assetKeys: [$key]) {assetMaterializations(limit: 1) {runId}}}"
    asked = {"query": query, "variables": {"key": {"path": ["vedette", name]}}}
    answer = httpx.post(httpx.URL(dagster).join("/graphql"), json=asked, trust_env=False, timeout=60).json()
    return any(node["assetMaterializations"] for node in answer["data"]["assetNodes"])


@contextmanager
def running(project, webhook_port=None, *options):
    port, inbox_port, spare_port = free_ports(3)
    ports = [("port", port), ("inbox-port", inbox_port), ("webhook-port", webhook_port or spare_port)]
    log = project.folder / "up.log"
    with log.open("w") as output:
        process = project.spawn("up", *(f"--{option}={port}" for option, port in ports), *options, stdout=output)
    try:
        eventually(lambda: "is up" in log.read_text() or process.poll() is not None)
        assert process.poll() is None, log.read_text()
        yield process, log
    finally:
        process.terminate()
        process.wait()


@pytest.mark.thorough
def test_up_says_so_when_it_cannot_read_the_config_in_force(sqlite_project, receiver, monkeypatch):
    project = sqlite_project
    project.watch(PUSHED, receiver)
    with running(project) as (_, log):
        monkeypatch.setenv("SET_ELSEWHERE", receiver.url("/other"))
        project.configure(destinations={"hook": {"type": "webhook", "url": "${SET_ELSEWHERE}"}})
        project.apply()
        eventually(lambda: "nothing is judged or sent here" in log.read_text())


def test_up_alerts_follows_edits_shows_lineage_and_stops_cleanly(browser_page, sqlite_project, receiver):
    project = sqlite_project
    project.watch(receiver=receiver, existing="judge")
    project.export(["1", "First"])
    with running(project) as (process, log):
        eventually(lambda: "Match in news: First" in log.read_text() and receiver.posted)
        assert "running for this project already" in project.vedette("up", exits=2).output
        listening = [
            c.laddr.ip for each in processes_in(project.folder) for c in each.net_connections() if c.status == "LISTEN"
        ]
        assert listening == ["127.0.0.1", "127.0.0.1"]

        project.write("vedette.yaml", "sources: [")
        eventually(lambda: "The last good config stays in force" in log.read_text())
        news = project.config["watches"]["news"]
        sources = project.config["sources"] | {"orders": PUSHED}
        project.configure(sources=sources, watches={"added": news | {"source": list(sources)}})
        eventually(lambda: [alert["watch"] for alert in receiver.posted] == ["news", "added"])

        endpoint = re.search(r"Webhooks for orders: (http://127.0.0.1:\S+)", log.read_text())[1]
        assert post(endpoint, {"id": "pushed"}).json() == {"status": "stored"}
        eventually(lambda: receiver.posted_ids == ["1", "1", "pushed"])

        dagster, inbox = re.findall(r"http://\S+", log.read_text())[:2]
        browser_page.set_viewport_size({"width": 2600, "height": 900})
        browser_page.goto(inbox)
        expect(browser_page.get_by_role("article")).to_have_count(3)
        browser_page.get_by_role("link", name="Lineage and runs").click()
        assert browser_page.url.startswith(dagster)
        for name in ("things_mirror", "added_judgments", "funnel"):
            expect(browser_page.get_by_text(name, exact=True).first).to_be_visible(timeout=60_000)
        # A page of Dagster's that is opened before an asset's first event shows no metadata until it is reloaded.
        eventually(lambda: is_materialised(dagster, "added_judgments"))
        browser_page.goto(f"{inbox}/watches")
        browser_page.get_by_role("link", name="Dagster").click()
        expect(browser_page.locator(f'a[href="{inbox}/?watch=added"]').first).to_be_visible(timeout=60_000)
    assert process.returncode == 0
    assert processes_in(project.folder) == []


@pytest.mark.thorough
def test_on_postgresql_up_shares_with_a_worker_and_a_kill_leaves_no_process(tmp_path, postgres_url, receiver):
    project = Workspace(tmp_path, postgres_url)
    project.watch(PUSHED, receiver)
    (port,) = free_ports(1)
    endpoint = f"http://127.0.0.1:{port}/hooks/things"
    with running(project, port, "--log-format=json") as (process, log):
        post(endpoint, {"id": 1})
        eventually(lambda: receiver.posted)
        eventually(lambda: project.count("public.event_logs WHERE run_id = '' AND asset_key LIKE '%news_alerts%'"))
        assert receiver.posted_ids == ["1"]
        assert not list(tmp_path.rglob("*.db"))
        eventually(lambda: receiver.posted[0]["id"] in log.read_text())
        (sent,) = [line for line in map(json.loads, log.read_text().splitlines()) if line.get("task") == "actions"]
        assert (sent["decision"], sent["source_object_id"]) == ("done", "1")
        assert "dagster_run_id" not in sent

        project.export(["polled", "A row"])
        project.configure(sources=project.config["sources"] | {"rows": TICKETS})
        eventually(lambda: project.count("public.runs WHERE status = 'SUCCESS' AND pipeline_name = 'vedette_watch'"))
        eventually(lambda: '"source": "rows"' in log.read_text().replace('":"', '": "'))
        polled = [line for line in map(json.loads, log.read_text().splitlines()) if line.get("source") == "rows"]
        assert polled[0]["dagster_run_id"] in project.column("SELECT run_id FROM public.runs")

        with started(project, "worker", "--no-marts", "--webhook-port", port) as worker:
            post(endpoint, {"id": 2})
            eventually(lambda: project.count("actions WHERE state = 'done'") == 2)
            process.kill()
            worker.wait_for(endpoint)
            post(endpoint, {"id": 3})
            eventually(lambda: receiver.posted_ids == ["1", "2", "3"])
        eventually(lambda: not processes_in(tmp_path))
