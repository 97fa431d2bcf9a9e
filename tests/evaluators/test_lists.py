"""`lists:` in rules, and the reason that a rule gives."""

import json

import openpyxl
import pytest

RULE = "item.vendor in lists.vendors"


def watch(project, rule=RULE, **listed):
    project.watch({"type": "files", "path": "items.json"}, where=rule)
    project.configure(lists={"vendors": {"path": "vendors.csv", "column": "name", **listed}})
    publish(project, {})


def publish(project, *items, exits=0):
    """The first is there from the start."""
    rows = [{"id": str(number), "vendor": "Nobody", "tags": [], "code": 0, **item} for number, item in enumerate(items)]
    project.write("items.json", json.dumps(rows))
    return project.sync(exits=exits)


def matched(project):
    return sorted(id for id, _ in project.alerts())


@pytest.mark.parametrize(
    ("content", "settings"),
    [
        ('name\n"Acme, Inc."\nPalo Alto\n', {}),
        ('name\r\n"Acme,\r\nInc."\r\n"Palo\nAlto",\r\n"Acme" and sons\r\n', {}),
        ("name\nAcme, Inc.\n\nName\nPalo Alto", {}),
        ("\ufeffOur vendors;\r\n;\r\nTier; Name \r\n1;Acme, Inc.\r\n2; palo\u00a0 alto \r\n3\r\n", {}),
        ('Name,Tier\n"Acme, Inc.",1\n\nPalo Alto\n', {}),
        ('Name,,\r"Acme, Inc.",,\rPalo Alto,,\r', {}),
        ("name\ttier\nAcme, Inc.\t1\nPalo Alto\t2\n".encode("utf-16"), {"encoding": "utf-16"}),
        ("Acme, Inc.\nPalo Alto\n", {"path": "vendors.txt", "column": None}),
        ([["Vendors"], ["Tier", "Name"], [1, "Acme, Inc."], [None, "Palo Alto"]], {"path": "vendors.xlsx"}),
    ],
)
def test_a_list_is_read_as_people_save_it(sqlite_project, content, settings):
    project, name = sqlite_project, settings.get("path", "vendors.csv")
    if isinstance(content, list):
        workbook = openpyxl.Workbook()
        for row in content:
            workbook.active.append(row)
        workbook.save(project.folder / name)
    else:
        project.write(name, content)
    watch(project, **settings)
    publish(project, {}, *({"vendor": each} for each in ["Acme, Inc.", "Palo Alto", "Acme", "name", None, "Palo"]))
    assert matched(project) == ["1", "2"]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (RULE, ["1", "3"]),
        (f"!({RULE})", ["2", "4"]),
        ("item.tags.exists(tag, tag in lists.vendors)", ["2"]),
        ("lists.vendors.exists(name, item.title.contains(name))", ["4"]),
        ("int(item.code) + 1 in lists.vendors", ["2"]),
        ('item.title == "lists.other" || item["vendor"] in lists.vendors && size(lists.vendors) > 0', ["1", "3"]),
    ],
)
def test_a_rule_uses_a_list_like_any_other(sqlite_project, rule, expected):
    sqlite_project.write("vendors.csv", "name\nAcme\n1001\n")
    watch(sqlite_project, rule)
    items = [{"vendor": "ACME"}, {"tags": ["x", "acme"], "code": 1000}, {"vendor": 1001}, {"title": "By Acme Ltd"}]
    publish(sqlite_project, {}, *items)
    assert matched(sqlite_project) == expected


def test_a_field_is_tested_for_as_the_source_spells_it(sqlite_project):
    sqlite_project.watch({"type": "files", "path": "items.json"}, where='"dueDate" in item')
    publish(sqlite_project, {"dueDate": "past"})
    publish(sqlite_project, {"dueDate": "past"}, {"dueDate": "soon"}, {})
    assert matched(sqlite_project) == ["1"]


def test_an_edit_counts_from_then_on_and_alerts_about_nothing_old(project):
    project.write("vendors.csv", "name\nAcme\n")
    watch(project)
    publish(project, {}, {"vendor": "Bolt"})
    project.write("vendors.csv", "name\nBolt\n")
    publish(project, {}, {"vendor": "Bolt"})
    assert matched(project) == []
    publish(project, {}, {"vendor": "Bolt"}, {"vendor": "Bolt"}, {"vendor": "Acme"})
    assert matched(project) == ["2"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "check `path:`"),
        ("", "is empty"),
        ("nmae,tier\nAcme,1\n", "Did you mean `nmae`?"),
        ("name,tier\nAcme, Inc.,1\n", "row 2 has more cells"),
        ('name,tier\n"Acme,1\nBolt,2\n', "never closed"),
        ('name\n"Palo\nAlto"\n"Acme\nBolt\n', "line 4 is never closed"),
        ("name\nCafé\n".encode("cp1252"), "set `encoding:`"),
    ],
)
def test_changes_wait_for_a_broken_list_and_other_watches_go_on(sqlite_project, content, cause):
    project = sqlite_project
    file = project.write("vendors.csv", "name\nAcme\n")
    watch(project)
    project.configure(watches=project.config["watches"] | {"all": {"source": "things"}})
    file.unlink() if content is None else project.write("vendors.csv", content)
    assert cause in publish(project, {}, {"vendor": "Bolt"}, exits=1)
    assert cause in project.vedette("check", exits=1).output
    assert [alert["watch"] for alert in project.json("alerts")] == ["all"]
    project.write("vendors.csv", "name\nBolt\n")
    project.wait(seconds=5)
    project.run()
    assert [alert["watch"] for alert in project.json("alerts")] == ["news", "all"]


def test_an_unknown_list_is_named(sqlite_project):
    sqlite_project.watch(where="item.vendor in lists.vendor")
    assert "Add `lists: {vendor:" in sqlite_project.vedette("check", exits=2).output
    sqlite_project.configure(lists={"vendors": {"path": "vendors.csv", "column": "name"}})
    assert "no list `vendor`. Did you mean `vendors`?" in sqlite_project.vedette("check", exits=2).output


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        (f"{RULE} && item.price > 50", 'vendor is "Acme", which is in the list vendors; price is 65.'),
        ('item.vendor == "a || b" || (item.price > 99 || item.shop.tier == "gold")', 'shop.tier is "gold".'),
        ("previous != null && item.price < previous.price", "price went from 80 to 65."),
        ('item.body.matches("(?i)recall|outage")', f'body is "…{"w " * 13}Outage.".'),
        ('change == "updated"', "The item was updated."),
    ],
)
def test_a_reason_names_the_values_that_matched(sqlite_project, rule, reason):
    project = sqlite_project
    project.write("vendors.csv", "name\nAcme\n")
    watch(project, "false")
    item = {"vendor": "Acme", "shop": {"tier": "gold"}, "body": f"{'w ' * 200}Outage."}
    publish(project, {}, item | {"price": 80})
    project.watch({"type": "files", "path": "items.json"}, where=rule)
    publish(project, {}, item | {"price": 65})
    assert [alert["verdict"]["reason"] for alert in project.json("alerts")] == [reason]
