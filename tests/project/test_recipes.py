"""Follows the quick start and the recipes as they are written, with loopback servers in place of the outside world."""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.support.feeds import entry, rss
from tests.support.github import TOKEN
from tests.support.manual import tokens
from tests.support.needs import CHECKOUT
from tests.support.server import Reply
from tests.support.workspace import Workspace

HTML = {"Content-Type": "text/html"}


def code_by_heading(page):
    sections, read = {}, tokens(CHECKOUT / "docs" / page)
    for index, token in enumerate(read):
        if token.type == "heading_open":
            heading = read[index + 1].content
        elif token.type == "fence":
            sections.setdefault(heading, []).append(token)
    return sections


RECIPES = code_by_heading("recipes.md")


class Reader:
    def __init__(self, site, model):
        self._site, self._model = site, model
        self._last_output = ""

    @property
    def project(self):
        return Workspace(Path.cwd())

    def follow(self, blocks):
        for block in blocks:
            text = block.content.replace("https://example.com", self._site.url(""))
            if block.info == "yaml":
                self.project.write("vedette.yaml", text)
            elif block.info == "sh":
                for line in text.splitlines():
                    self.type(line)
            else:
                for line, shown in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", text):
                    output = self.type(line)
                    pattern = ".*".join(map(re.escape, re.split("…\n?", shown)))
                    assert re.fullmatch(pattern, output, re.DOTALL), output

    def type(self, line):
        program, *arguments = shlex.split(line, comments=True)
        self._last_output = self._last_output if program == "vedette" else ""
        if program == "cd":
            shutil.copytree(CHECKOUT / arguments[0], arguments[0], ignore=shutil.ignore_patterns(".vedette"))
            os.chdir(arguments[0])  # the fixture goes back
        elif program != "vedette":
            subprocess.run(line, shell=True, check=True)
        elif arguments != ["up"]:  # test_up.py starts it
            self._use_the_simulated_model()
            arguments = [re.search(r"\b[0-9a-f]{12}\b", self._last_output)[0] if a == "ID" else a for a in arguments]
            self._last_output = self.project.vedette(*arguments, *["--no-marts"] * (arguments[0] == "run")).stdout
        return self._last_output

    def _use_the_simulated_model(self):
        """In place of the local judge too, whose model would be downloaded."""
        if self.project.path.exists():
            config = YAML().load(self.project.path)
            if "model" in config or "condition" in self.project.path.read_text():
                config.setdefault("model", self._model.config())["base_url"] = self._model.url("/v1")
                YAML().dump(config, self.project.path)


@pytest.fixture
def reader(tmp_path, monkeypatch, site, model, github):
    look_up = socket.getaddrinfo

    def on_loopback(host, *arguments, **options):
        assert host == "127.0.0.1", f"the test has no imitation of {host}"
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", on_loopback)
    monkeypatch.chdir(tmp_path)
    variables = {"SLACK_WEBHOOK_URL": site.url("/slack"), "GITHUB_API_URL": github.url(""), "GITHUB_TOKEN": TOKEN}
    for name, value in (variables | dict.fromkeys(["OPENAI_API_KEY", "ANTHROPIC_API_KEY"], "a-made-up-key")).items():
        monkeypatch.setenv(name, value)
    site.routes |= {
        "/kettle": Reply('<title>Kettle</title><main>A kettle for <b class="price">39,90 €</b></main>', headers=HTML),
        "/pricing": Reply('<main><p id="plans">Pro plan: $10</p></main>', headers=HTML),
        "/feed.xml": rss(entry("1", title="PostgreSQL has a new release"), entry("2", title="A cat is found")),
        "/slack": "ok",
    }
    model.keyword = "is down"
    github.repo.release(1)
    Workspace(tmp_path).export(("1", "1200"), name="orders/march.csv", columns=("order_id", "total"))
    return Reader(site, model)


def test_the_quick_start(reader):
    reader.follow([block for blocks in code_by_heading("quickstart.md").values() for block in blocks])
    alerts = [json.loads(line) for line in Path("alerts.jsonl").read_text("utf-8").splitlines()]
    assert sorted(alert["object"]["id"] for alert in alerts) == ["T-1002", "T-1003", "T-1007"]
    assert reader.project.count("objects") == 8


# What each recipe must have brought about.
OUTCOMES = {
    "A price under a limit": lambda project, site: len(project.alerts()) == 1,
    "A feed, judged, into Slack": lambda project, site: (len(site.posted), project.count("objects")) == (1, 2),
    "Stable releases on GitHub": lambda project, site: project.column("SELECT title FROM objects") == ["v1"],
    "A morning briefing": lambda project, site: Path("briefings.md").read_text().count("PostgreSQL has a") == 1,
    "A catalogue, with last year's history": lambda project, site: project.alerts() == [("X-746", "updated")],
    "One line for each new watch": lambda project, site: project.count("objects") == 4,
    "A better condition": lambda project, site: [each["matched"] for each in project.json("backfills")] == [1, 1],
    "A reply that waits for approval": lambda project, site: "Better words" in Path("outbox.jsonl").read_text(),
}


@pytest.mark.parametrize("heading", [heading for heading in RECIPES if heading != "Another model"])
def test_a_recipe(heading, reader, site):
    reader.follow(RECIPES[heading])
    assert OUTCOMES[heading](reader.project, site)


@pytest.mark.parametrize("block", RECIPES["Another model"])
def test_another_model_gives_a_verdict(block, reader, model):
    watch = (
        "sources: {s: {type: files, path: orders, key: order_id}}\nwatches: {w: {source: s, condition: It is large.}}"
    )
    reader.project.write("vedette.yaml", block.content + watch)
    reader.type("vedette check")
    assert len(model.posted) == 1
