"""The JSON Schema agrees with the config's own validation."""

import json
import re

import pytest
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from tests.support.manual import blocks
from tests.support.needs import CHECKOUT
from vedette.config.json_schema import schema_text
from vedette.config.load import parse_config
from vedette.core.errors import UsageError

VARIABLES = {"NUMBER": "4", "TIME": "5m", "SWITCH": "true", "URGENCY": "high", "SIZE": "1MB"}
FEED = "sources: {s: {type: feed, urls: https://example.com/, %s}}"
STEP = "model: {name: m, base_url: 'http://127.0.0.1/'}\nworkflows: {w: [{%s}]}"
AS_PEOPLE_WRITE = [
    "",
    "sources:\nwatches:\nmodel:\nlease:",
    "lease: 1h 30m\nmax_backlog: '500'\npreferences: 42",
    "lease: ${TIME}\nmax_backlog: ${NUMBER}",
    FEED % "every: {min: 5m, max: 1d}, states: {when: 'true', every: never}, stop: {at: 2027-03-31}",
    FEED % "follow: yes, allow_private: '${SWITCH}', max_size: '${SIZE}', priority: '${URGENCY}'",
    FEED % "max_size: 1.5 MiB, strip_params: [a, 1]",
    FEED % "max_size: 1000",
    "sources: {s: {type: github, repo: a/b, number: 4, kinds: issues, webhook: {secret: [old, new]}}}",
    "sources: {s: {type: rest, url: https://example.com/, fields: [a, b], key: id}}",
    "sources: {s: {type: 'mine:Source', settings: {anything: [1]}}}",
    "destinations: {d: {type: slack, url: https://example.com/, rate: none, urgency: high}}",
    STEP % "type: http, url: https://example.com/, method: get, when: true",
    STEP % "type: agent, goal: Go, tools: [notes, {type: wait, for: 1m, approval: true, parameters: {why: }}]",
]
MISTAKES = [
    "source: {}",
    "lease: 60",
    "lease: soon",
    "max_backlog: 0",
    "max_backlog: many",
    "sources: {s: {urls: https://example.com/}}",
    "sources: {s: {type: files}}",
    "sources: {s: {type: 'mine:Source', folder: notes}}",
    FEED % "select: main",
    FEED % "every: {min: 5m}",
    FEED % "max_size: large",
    FEED % "follow: perhaps",
    FEED % "priority: urgent",
    "destinations: {d: {type: slack, url: https://example.com/, rate: 10}}",
    STEP % "type: sleep",
    STEP % "type: wait, duration: 1m",
    STEP % "type: agent, goal: Go, tools: [query]",
    STEP % "type: agent, goal: Go, tools: [{type: fetch, source: s}]",
]


@pytest.fixture(scope="module")
def complaints():
    schema = json.loads(schema_text())
    Draft7Validator.check_schema(schema)

    def about(text):
        """As an editor reads it: by YAML's own rules, and with no type for dates."""
        written = json.loads(json.dumps(YAML(typ="safe").load(text) or {}, default=str))
        return [error.message for error in Draft7Validator(schema).iter_errors(written)]

    return about


@pytest.fixture
def load(sqlite_project, monkeypatch):
    def loaded(text):
        for name in re.findall(r"\$\{(\w+)\}", text):
            usual = "https://example.com/secret" if name.endswith("URL") else f"the-secret-of-{name}"
            monkeypatch.setenv(name, VARIABLES.get(name, usual))
        for name in re.findall(r"urls_from: ([\w.]+)", text):
            sqlite_project.write(name, "https://example.com/")
        return parse_config(text, sqlite_project.path).config

    return loaded


@pytest.mark.parametrize("text", AS_PEOPLE_WRITE)
def test_it_takes_what_the_config_takes(text, complaints, load):
    load(text)
    assert complaints(text) == []


@pytest.mark.parametrize("text", MISTAKES)
def test_it_marks_what_the_config_refuses(text, complaints, load):
    with pytest.raises(UsageError):
        load(text)
    assert complaints(text)


def test_the_manual_s_configs_are_valid(complaints, load):
    assert len(blocks("yaml")) > 20
    for text in blocks("yaml"):
        assert load(text).model_fields_set
        assert complaints(text) == [], text


def test_it_takes_the_examples_and_the_starter(complaints):
    paths = [*CHECKOUT.glob("examples/*/*.yaml"), CHECKOUT / "vedette/starter/vedette.yaml"]
    assert len(paths) > 1
    for path in paths:
        assert complaints(path.read_text("utf-8")) == [], path


@pytest.mark.parametrize("command", [["init"], ["add", "*.json"]])
def test_a_new_config_names_a_local_copy(command, sqlite_project, monkeypatch):
    monkeypatch.chdir(sqlite_project.folder)
    sqlite_project.write("orders.json", '[{"id": 1}]')
    sqlite_project.vedette(*command)
    first_line = sqlite_project.path.read_text().splitlines()[0]
    copy = sqlite_project.folder / first_line.removeprefix("# yaml-language-server: $schema=")
    assert copy.read_text("utf-8") == sqlite_project.vedette("schema").stdout
    assert copy.parent.stat().st_mode & 0o077 == 0
