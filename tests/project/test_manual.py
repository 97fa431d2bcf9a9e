"""The manual agrees with the code. Its configs are checked in test_json_schema.py, and run in test_recipes.py."""

import re
import shlex
from contextlib import suppress
from itertools import takewhile

import click
import pytest

from docs.generate import anchor, pages
from tests.support.manual import PAGES, blocks, tokens
from tests.support.needs import CHECKOUT
from vedette.cli import main
from vedette.core import domain


def inline(page, *types):
    return [child for token in tokens(page) for child in token.children or [] if child.type in types]


def anchors(page):
    read = tokens(page)
    return [anchor(read[index + 1].content) for index, token in enumerate(read) if token.type == "heading_open"]


def resolves(folder, link, own_page=None):
    path, _, fragment = link.partition("#")
    target = folder / path if path else own_page
    return target.exists() and (not fragment or fragment in anchors(target))


def parse(line, command=main, parent=None):
    """As far as the real command line goes before it runs anything."""
    context = click.Context(command, parent=parent, info_name=command.name)
    if not isinstance(command, click.Group):
        command.parse_args(context, line)
    elif rest := click.Command.parse_args(command, context, line):
        _, below, rest = command.resolve_command(context, rest)
        parse(rest, below, context)
    context.close()


def test_the_reference_is_current():
    for path, text in pages().items():
        assert path.read_text("utf-8") == text, "run `make reference`"


def test_every_link_and_anchor_resolves():
    links = [
        (page, token.attrs.get("href") or token.attrs["src"])
        for page in PAGES
        for token in inline(page, "link_open", "image")
    ]
    own = [(page, link) for page, link in links if "://" not in link]
    assert [f"{page.name}: {link}" for page, link in own if not resolves(page.parent, link, page)] == []
    assert {(page.parent / link.partition("#")[0]).resolve() for page, link in own} >= set(PAGES[1:])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_two_headings_share_an_anchor(page):
    assert sorted(anchors(page)) == sorted(set(anchors(page)))


def test_the_pages_that_the_code_names_exist():
    folders = ("vedette", "evaluators", "assets", "pipelines", "benchmarks", "examples", "tests")
    files = [
        path for folder in folders for kind in ("py", "yaml", "html") for path in (CHECKOUT / folder).rglob(f"*.{kind}")
    ]
    named = {
        link
        for path in [*files, CHECKOUT / "compose.yaml", CHECKOUT / "Dockerfile"]
        for link in re.findall(r"\bdocs/[\w/-]+\.md(?:#[\w-]+)?", path.read_text("utf-8"))
    }
    assert named
    assert [link for link in named if not resolves(CHECKOUT, link)] == []


def test_every_command_line_parses(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for table in ("labels.csv", "deciding.csv"):
        (tmp_path / table).touch()
    lines = re.findall(r"(?m)^(?:\$ |docker compose exec up )?vedette (.*)", "".join(blocks("sh", "console")))
    assert len(lines) > 40
    for line in lines:
        parse(list(takewhile(lambda word: word not in ("&", ">"), shlex.split(line, comments=True))))


def test_every_command_in_the_text_exists_with_its_options():
    spans = {token.content for page in PAGES for token in inline(page, "code_inline")}
    lines = [span.removeprefix("vedette ") for span in spans if span.startswith("vedette ")]
    assert len(lines) > 20
    for line in set(lines) - {"--help"}:
        with suppress(click.MissingParameter):  # the text may name a command without its arguments
            parse(shlex.split(re.sub(r"\b(ID|N)\b", "1", re.sub(r"[][]", "", line))))


def test_each_state_diagram_has_the_states_of_its_enum():
    diagrams = [text for text in blocks("mermaid") if text.startswith("stateDiagram")]
    assert diagrams
    for text in diagrams:
        drawn = {state for arrow in re.findall(r"(\S+) --> (\w+)", text) for state in arrow} - {"[*]"}
        assert drawn == set(getattr(domain, re.search(r"%% (\w+)", text)[1]))
