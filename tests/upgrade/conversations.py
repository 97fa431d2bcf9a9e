"""A verdict, an agent that is two turns into its work, and a background job, on a loopback proxy.

Run with the released code, as `record.py` is, this writes `v0001/conversations.sql`.
"""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.model_server import PATH, ModelServer, completion, error
from tests.support.workspace import TICKETS, Workspace

DUMP = Path(__file__).parent / "v0001/conversations.sql"
SITE, TITLE = "http://model.test", "An OUTAGE"


def configure(project):
    tool = {"name": "send", "type": "http", "url": f"{SITE}/send", "parameters": {"text": "What to say."}}
    steps = {
        "agent": {"type": "agent", "goal": "Deal with {{ item.title }}", "tools": [tool | {"body": "{{ args.text }}"}]},
        "job": {"type": "llm", "prompt": "Sum up {{ item.title }}", "background": True},
    }
    watch = {"source": "things", "existing": "judge", "condition": "Something is broken."}
    project.configure(
        model={"name": "test-model", "base_url": f"{SITE}/v1", "price": {"input": 1, "output": 10}},
        sources={"things": TICKETS},
        watches={name: watch | {"run": name} for name in steps},
        workflows={name: {"steps": [step]} for name, step in steps.items()},
    )


def _answer(server, request):
    if "tools" not in request.json:
        return server.judge(request)
    turn = request.body.count(b"tool_call_id")
    call = {"id": f"c{turn}", "type": "function", "function": {"name": "send", "arguments": f'{{"text": "{turn}"}}'}}
    return completion(None, "tool_calls", tool_calls=[call]) if turn < 2 else error(503)


if __name__ == "__main__":
    with ModelServer() as model, tempfile.TemporaryDirectory() as folder:
        os.environ |= {"http_proxy": model.url(), "no_proxy": ""}
        job = {"id": "job_1", "status": "queued"}
        model.routes = {f"{SITE}/v1/responses": job, f"{SITE}/v1/responses/job_1": job, f"{SITE}/send": "Sent."}
        model.routes[SITE + PATH] = lambda request: _answer(model, request)
        workspace = Workspace(Path(folder))
        configure(workspace)
        workspace.export(("T1", TITLE))
        workspace.run(exits=1)
        with closing(sqlite3.connect(workspace.folder / ".vedette/vedette.db")) as database:
            DUMP.write_text("\n".join(database.iterdump()) + "\n", "utf-8")
