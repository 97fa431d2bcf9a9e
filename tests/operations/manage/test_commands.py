"""The commands do it all without the config's text, and keep that text's comments and layout."""

import re

import pytest

from vedette.config.load import load_config

MAIN = """\
# Ours
include: people/*.yaml   # one each
destinations:
  log: {type: file, path: log.jsonl}  # kept
  more: {type: file, path: more.jsonl}
"""
ANA = """\
sources:
  # The shop
  shop:  # cheap
    type: page
    urls: ["URL"]   # the kettle
    every:  # adapts
      min: 5m  # not less
      max: 1d
watches:
  # Mine
  kettle:   # since May
    source: shop
    where: |  # a rule
      item.body != "# no comment"
    notify:
      - log  # first
      # then
    stop: {after_matches: 3}  # enough
  # Last
"""


def comments(text):
    return re.findall(r'(?<!")#.*', text)


def test_edits_and_removal_keep_every_comment_of_an_included_file(sqlite_project, shop):
    project = sqlite_project
    project.write("vedette.yaml", MAIN)
    ana = project.write("people/ana.yaml", ANA.replace("URL", shop))
    options = ["--every", "2h", "--where", "", "--notify", "more", "--stop-at", "2999-01-01", "--condition", "A: b # c"]
    card = project.json("edit", "kettle", *options, exits=0)
    assert [card[key] for key in ("every", "where", "notify", "condition")] == ["2h", None, ["more"], "A: b # c"]
    assert card["stop"] == {"after_matches": 3, "at": "2999-01-01", "when": None}
    assert project.json("watches") == [card]
    assert "edited in the meantime" in project.vedette("remove", "kettle", "--revision", "old", exits=2).output
    project.vedette("edit", "kettle", "--condition", "")
    assert comments(ana.read_text()) == comments(ANA)

    project.vedette("remove", "kettle")
    config = load_config(project.path).config
    assert (config.watches, config.sources, project.path.read_text()) == ({}, {}, MAIN)
    assert comments(ana.read_text()) == comments(ANA)


@pytest.mark.parametrize(
    "command", [["edit", "one", "--title", "New"], ["remove", "one"], ["edit", "two", "--where", ""]]
)
def test_an_edit_that_an_alias_would_spread_is_refused(sqlite_project, command):
    text = "sources: {a: {type: files, path: a.csv}}\nwatches:\n  one: &w {source: a, where: 'true'}\n  two: {<<: *w}\n"
    sqlite_project.write("vedette.yaml", text)
    assert "alias" in sqlite_project.vedette(*command, exits=2).output
    assert sqlite_project.path.read_text() == text


def test_a_source_with_settings_of_its_own_outlasts_its_watch(sqlite_project, shop):
    sqlite_project.watch({"type": "page", "urls": [shop], "ignore": ".ad"})
    assert "`things` has settings of its own" in sqlite_project.vedette("remove", "news").output
    assert list(sqlite_project.json("status")["sources"]) == ["things"]


def test_from_an_empty_folder_to_an_empty_config(sqlite_project, shop, receiver, model):
    vedette = sqlite_project.vedette
    assert "--select '#price'  Price: 40 euros" in vedette("preview", shop).output
    assert not sqlite_project.path.exists()
    vedette("destinations", "add", "--name", "team", "--url", receiver.url("/Pl4nted"))
    vedette("destinations", "test", "team")
    vedette("destinations", "edit", "team", "--title", "Ours")
    with sqlite_project.path.open("a") as file:
        file.write(f"model: {model.config()}\n")
    added = vedette("add", shop, "It is cheap.", "--name", "kettle", "--notify", "team", "--stop-after", "1", "--try")
    assert "The condition: no match" in added.output
    vedette("briefings", "add", "0 8 * * 1", "--notify", "team")
    vedette("briefings", "edit", "briefing", "--watch", "kettle")
    listed = "".join(vedette(each).output for each in ("watches", "destinations", "briefings"))
    for said in ("kettle: watching", "Every 15m", "after 1 match", "team (Ours): webhook", "kettle to team, at 0 8"):
        assert said in listed
    assert ("Pl4nted" in listed + sqlite_project.path.read_text(), len(receiver.posted)) == (False, 1)
    assert (sqlite_project.folder / ".vedette/secrets").stat().st_mode & 0o077 == 0
    for removal in (["briefings", "remove", "briefing"], ["remove", "kettle"], ["destinations", "remove", "team"]):
        vedette(*removal)
    assert not any(load_config(sqlite_project.path).config.named_sections().values())
