"""A secret in every kind of place that takes one, against servers that fail and echo it."""

import base64
import json
import re
import sys
from urllib.parse import quote

import sqlalchemy as sa

from tests.support.inbox import visiting
from tests.support.searching import instance_of_up, kept_texts, places_of
from tests.support.server import Reply, Server
from tests.support.workspace import TICKETS, Workspace
from vedette.analytics.export import export
from vedette.config.load import load_config
from vedette.engine.startup import open_project
from vedette.pipelines import build_definitions

# Even six characters are a leak, as are left when a reply is cut short.
LEAK = re.compile(r"Pl4nt_\w*")


def secret(place, ending="Z9z9Z9z9Z9z9"):
    return f"Pl4nt_{place}_{ending}"


def awkward(place):
    """One that JSON, a URL and Python each spell in their own way."""
    return secret(place, 'a/b+c"d\\e=')


class Echo(Server):
    status = 500

    def answer(self, request):
        self.requests.append(request)
        basic = request.headers.get("Authorization", "").partition("Basic ")[2]
        told = [value for name, value in request.headers.items() if re.search("auth|key|cookie", name, re.IGNORECASE)]
        said = " ".join([request.path, *told, base64.b64decode(basic).decode(), request.body.decode()[:200]])
        said = " ".join([said] * 30)
        return Reply({"message": said, "error": {"message": said}, "code": "bad"}, self.status)


def planted_config(echo, database):
    def address(place):
        url = echo.url(f"/{place}?api_key={quote(awkward(f'{place}_query'), safe='')}")
        return url.replace("//", f"//me:{secret(f'{place}_password')}@")

    def headers(place):
        return {"Authorization": f"Bearer {secret(f'{place}_bearer')}", "X-Api-Key": awkward(f"{place}_key")}

    def mail(place):
        return {"host": "127.0.0.1", "port": echo.port, "tls": "none", "username": "me", "password": secret(place)}

    rest, api = {"type": "rest", "url": echo.url("/rest")}, {"base_url": echo.url("/api")}
    elsewhere = database.set(database="missing", password=secret("sql")).render_as_string(hide_password=False)
    hook = {"scheme": "token", "secret": secret("endpoint")}
    failing = [sys.executable, "-c", "import os; exit(repr(os.environ['TOKEN']) * 99)"]
    steps = {
        "http": {"type": "http", "url": address("step"), "body": {"token": awkward("step_body")}},
        "headers": {"type": "http", "url": echo.url("/step"), "headers": headers("step"), "safety": "keyed"},
        "command": {"type": "command", "command": failing, "env": {"TOKEN": awkward("command")}},
        "llm": {"type": "llm", "prompt": "Hi", "model": {"name": "m", **api, "api_key": secret("step_model")}},
    }
    destinations = {
        "hook": {"type": "webhook", "url": address("hook")},
        "keyed": {"type": "webhook", "url": echo.url("/keyed"), "headers": headers("hook")},
        "variable": {"type": "webhook", "url": "${WHOLE_URL}"},
        "slack": {"type": "slack", "url": echo.url(f"/services/T1/B1/{secret('slack')}")},
        "discord": {"type": "discord", "url": echo.url(f"/api/webhooks/1/{secret('discord')}")},
        "apprise": {"type": "apprise", "url": f"json://me:{secret('apprise')}@127.0.0.1:{echo.port}/x"},
        "comment": {"type": "github", "repo": "a/b#1", "token": secret("comment"), **api},
        "smtp": {"type": "smtp", "from": "a@example.com", "to": "b@example.com", "timeout": "0.2s", **mail("smtp")},
    }
    return {
        "model": {"name": "m", **api, "api_key": secret("model")},
        "sources": {
            "things": TICKETS | {"webhook": hook},
            "feed": {"type": "feed", "urls": address("feed")},
            "page": {"type": "page", "urls": echo.url("/page?x=${PART}"), "headers": headers("page")},
            "bearer": rest | {"auth": {"token": secret("rest")}, "params": {"access_token": awkward("rest_param")}},
            "basic": rest | {"auth": {"user": "me", "password": awkward("basic")}, "body": {"secret": secret("body")}},
            "github": {"type": "github", "repo": "a/b", "token": secret("github"), **api},
            "notion": {"type": "notion", "database": "a" * 32, "token": secret("notion"), **api},
            "imap": {"type": "imap", "timeout": "0.2s", **mail("imap")},
            "sql": {"type": "sql", "url": elsewhere, "query": "SELECT 1 AS id"},
        },
        "watches": {
            "judged": {"source": "things", "existing": "judge", "condition": "Anything."},
            "told": {"source": "things", "existing": "judge", "notify": list(destinations)},
            **{name: {"source": "things", "existing": "judge", "run": name} for name in steps},
        },
        "workflows": {name: [step] for name, step in steps.items()},
        "destinations": destinations,
        "briefings": {"daily": {"cron": "0 8 * * *", "model": {"name": "m", "base_url": address("writer")}}},
        "operator": "keyed",
        "inbox": {"tokens": {"ana": secret("inbox")}},
    }


def test_a_planted_secret_is_in_no_table_log_export_page_error_or_dagster_metadata(
    tmp_path, postgres_url, monkeypatch, caplog, capfd
):
    database = sa.make_url(postgres_url)
    project = Workspace(
        tmp_path, database.set(password=database.password or secret("database")).render_as_string(False)
    )
    project.export(("1", "News"))
    monkeypatch.setenv("VEDETTE_LOG_FORMAT", "json")
    shown = {}
    with Echo() as echo:
        monkeypatch.setenv("WHOLE_URL", echo.url(f"/in/{secret('variable')}"))
        monkeypatch.setenv("PART", secret("part"))
        project.configure(**planted_config(echo, database))
        shown["run"] = project.sync(exits=1)
        echo.status = 400
        shown["run again"] = project.sync(exits=1)
        for command in ("check --send", "brief daily", "status", "status --json", "alerts --json", "explain 1 --json"):
            shown[command] = project.vedette(*command.split(), exits=None).output
        with instance_of_up(project) as instance:
            job = build_definitions(project.path).resolve_job_def("vedette_watch")
            job.execute_in_process(instance=instance)
        received = str([(each.path, each.headers.items(), each.body) for each in echo.requests])
    with open_project(load_config(project.path)) as opened:
        export(opened, tmp_path / ".vedette/export", tmp_path / ".vedette/copy.duckdb")
    with visiting(project) as visitor:
        visitor.headers["Authorization"] = f"Bearer {secret('inbox')}"
        for path in ("/", "/items/1", "/calls/1", "/operations", "/decisions", "/watches", "/metrics", "/briefings/2"):
            shown[path] = visitor.open(path).page.html
    project.database = database.set(database="missing", password=secret("wrong")).render_as_string(False)
    project.configure()
    shown["no database"] = project.vedette("status", exits=1).output
    project.database = postgres_url
    project.configure(sources={"bad": {"type": "feed", "urls": f"htp://me:{secret('mistake')}@127.0.0.1"}})
    shown["mistake"] = project.vedette("check", exits=2).output
    project.path.write_text(json.dumps({"database": postgres_url}))

    places = kept_texts(project) | shown | {"log": caplog.text + "".join(capfd.readouterr())}
    # The private copy of the config is the one place that is meant to hold them.
    assert len(set(LEAK.findall(places.pop(".vedette/last-good-vedette.yaml")))) > 30
    assert len(set(LEAK.findall(received))) > 20
    assert all("***" in places[each] for each in ("llm_calls.error", "event_logs.event", "/operations", "status"))
    encoded = set(re.findall(r"Basic ([\w+/=]{12})", received))
    leaks = {
        place: {*LEAK.findall(text), *(each for each in encoded if each in text)} for place, text in places.items()
    }
    assert not any(leaks.values()), str({place: found for place, found in leaks.items() if found})


def test_addresses_that_differ_only_in_a_token_are_polled_apart(sqlite_project, site):
    site.routes["/"] = "<p>Hello</p>"
    sqlite_project.watch({"type": "page", "urls": [site.url(f"/?token={secret(name)}") for name in "ab"]})
    sqlite_project.run()
    assert sorted(request.query["token"] for request in site.requests) == [secret("a"), secret("b")]
    assert places_of(sqlite_project, "Pl4nt") == {".vedette/last-good-vedette.yaml"}
