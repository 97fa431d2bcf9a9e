"""What an agent's tools can reach. The model is scripted."""

import json
import sys

from tests.support.agents import SUMMARY, agent, calls, outcomes, send, start_agent
from tests.support.server import Reply
from tests.support.workspace import TICKETS


def test_a_query_sees_only_the_items_of_its_sources(project, model, monkeypatch):
    monkeypatch.setenv("TOKEN", "hunter2hunter2")
    allowed = ["SELECT source, id, upper(title) FROM items", "SELECT count(*) FROM items, json_each('[1, 2]')"]
    forbidden = [
        "SELECT * FROM llm_calls",
        "SELECT * FROM objects",
        "DELETE FROM items",
        "SELECT 1; SELECT 2",
        f"ATTACH '{project.folder}/.vedette/vedette.db' AS real",
        f"VACUUM INTO '{project.folder}/copy.db'",
        "SELECT * FROM pragma_database_list",
        "SELECT zeroblob(900000000)",
    ]
    step = agent({"type": "query", "source": "things"}, model=model.config(api_key="${TOKEN}"))
    turns = [[("query", {"sql": sql}) for sql in each] for each in (allowed, forbidden)]
    start_agent(project, model, step, *turns, title="It is hunter2hunter2")
    project.export(("S1", "Salaries"), name="hr/pay.csv")
    project.configure(sources={"pay": TICKETS | {"path": "hr/*.csv"}, "things": TICKETS})
    project.run()

    made = calls(project)
    assert [json.loads(call["result"])["rows"] for call in made[:2]] == [[["things", "T1", "IT IS ${TOKEN}"]], [[2]]]
    assert [call["outcome"] for call in made[2:]] == ["failed"] * len(forbidden)
    assert not (project.folder / "copy.db").exists()
    assert not any(b"hunter2" in request.body.lower() for request in model.requests)


def test_an_endless_query_is_cut_short(sqlite_project, model):
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT {} FROM n"
    tools = [{"type": "query", "source": "things"}, {"type": "query", "source": "things", "name": "q", "timeout": "1s"}]
    turn = [("query", {"sql": endless.format("i")}), ("q", {"sql": endless.format("max(i)")})]
    start_agent(sqlite_project, model, agent(*tools), turn)
    sqlite_project.run()
    rows, total = calls(sqlite_project)
    assert json.loads(rows["result"])["has_more"]
    assert "`timeout:`" in total["result"]


def test_a_fetch_keeps_to_public_addresses_its_hosts_and_its_size(sqlite_project, model, site, receiver):
    site.routes = {"/away": Reply(status=302, headers={"Location": receiver.url("/")}), "/big": "x" * 2000}
    own = {"name": "own", "type": "fetch", "hosts": f"127.0.0.1:{site.port}", "allow_private": True, "max_size": 1000}
    tries = {
        ("fetch", receiver.url("/")): "private address",
        ("fetch", sqlite_project.path.as_uri()): "not a web address",
        ("own", receiver.url("/")): "not among the tool's `hosts:`",
        ("own", site.url("/away")): "not among the tool's `hosts:`",
        ("own", site.url("/big")): "over the limit",
        ("own", site.url("/none")): "404",
    }
    start_agent(sqlite_project, model, agent("fetch", own), [(tool, {"url": url}) for tool, url in tries])
    sqlite_project.run()
    for call, complaint in zip(calls(sqlite_project), tries.values(), strict=True):
        assert complaint in call["result"]
    assert not receiver.requests


def test_a_long_page_is_read_in_parts(sqlite_project, model, site):
    page = "語" * 2000 + "The end."
    tool = {"type": "fetch", "hosts": f"127.0.0.1:{site.port}", "allow_private": True}
    start_agent(sqlite_project, model, agent(tool), *(("fetch", {"url": site.url(), "start": at}) for at in (0, 1638)))
    site.routes["/"] = Reply(page, headers={"Content-Type": "text/plain; charset=utf-8"})
    sqlite_project.run()
    first, second = (json.loads(call["result"]) for call in calls(sqlite_project))
    assert (first["next_start"], second["next_start"], first["text"] + second["text"]) == (1638, None, page)


def test_each_kind_of_step_is_a_tool(sqlite_project, model, receiver):
    project, text = sqlite_project, "{{ args.text }}"
    kinds = {
        "llm": {"prompt": text},
        "write_file": {"path": f"out/{text}", "content": text},
        "command": {"command": [sys.executable, "-IS", "-c", "print(input().upper())"], "input": text},
        "python": {"function": "own:twice", "arguments": {"text": text}},
        "notify": {"to": "hook", "text": text},
        "wait": {"for": "1h"},
    }
    tools = [{"type": kind, "parameters": {"text": "Any text."}, **settings} for kind, settings in kinds.items()]
    project.write("own.py", "def twice(text):\n    return text * 2\n")
    hook = {"hook": {"type": "webhook", "url": receiver.url("/hook")}}
    start_agent(project, model, agent(*tools), [send("../a", kind) for kind in kinds], destinations=hook)
    project.run()
    assert outcomes(project) == [*["done"] * 5, None]
    project.wait(hours=1)
    project.run()

    answer, _, command, python, *_ = (call["result"] for call in calls(project))
    assert (json.loads(answer)["text"], json.loads(command)["reply"], python) == (SUMMARY, "../A", "../a../a")
    assert [file.read_text() for file in (project.folder / "out").iterdir()] == ["../a"]
    assert [message["text"] for message in receiver.posted] == ["../a"]
    assert outcomes(project) == ["done"] * 6
