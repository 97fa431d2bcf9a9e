"""`happened_at`, and another rule."""

import pytest

from tests.backfills.test_backfill_dagster import launch
from tests.support.workspace import TICKETS
from vedette.assets.backfills import backfill_assets
from vedette.config.load import load_config

COLUMNS = ("id", "vendor", "Date Added")
ROWS = [["1", "Acme", "2021-12-31"], ["2", "Acme", "2022-01-01"], ["3", "Bolt", "2022-12-31"]]
DATED = TICKETS | {"happened_at": "Date Added"}
IN_2022 = ("--from", "2022-01-01", "--to", "2022-12-31")


def matches(project, *options):
    found = project.json("backfill", "news", *options, exits=0)["comparison"]["differences"]
    return sorted((each["id"], each["version"]) for each in found if each["difference"] == "newly_matched")


def test_the_days_go_by_the_own_date_even_if_it_is_set_later(project):
    project.watch(where='item.vendor == "Core"')
    project.export(*ROWS, columns=COLUMNS)
    project.sync()
    project.export(*ROWS[:2], ["3", "Acme", "2022-12-31"], columns=COLUMNS)
    project.sync()
    assert project.json("backfill", "news", *IN_2022)["backfill"] is None

    project.configure(sources={"things": DATED | {"timezone": "Pacific/Auckland"}})
    assert matches(project, *IN_2022, "--where", 'item.vendor == "Acme"') == [("2", 1), ("3", 2)]
    assert matches(project, *IN_2022, "--where", "true", "--latest", "1") == [("3", 2)]
    assert project.json("backfills")[0]["rule"] == "true"
    assert project.alerts() == []


@pytest.mark.parametrize(
    "written",
    [
        "2022-03-04T23:30:00-00:15",
        "20220304",
        1646395200,
        "1646395200000",
        "Fri, 04 Mar 2022 10:00:00 GMT",
        "4 Mar 2022",
    ],
)
def test_dates_as_sources_write_them(sqlite_project, site, written):
    site.routes["/list"] = [{"id": 1, "meta": {"addedOn": written}}]
    sqlite_project.watch({"type": "rest", "url": site.url("/list"), "happened_at": "meta.addedOn"})
    sqlite_project.sync()
    assert matches(sqlite_project, "--from", "2022-03-04", "--to", "2022-03-04") == [("1", 1)]


def test_a_date_that_cannot_be_read_is_named_and_goes_by_the_day_seen(sqlite_project):
    project = sqlite_project
    project.watch(DATED)
    project.export(*ROWS, ["4", "Acme", "soon"], columns=COLUMNS)
    assert "`4` has `soon`, which is not clearly a date" in project.vedette("check").output
    project.sync()
    assert "`4` has `soon`" in project.vedette("status").output
    assert "1 version of things had no clear date" in project.vedette("backfill", "news", *IN_2022).output
    assert matches(project, "--from", project.now().date().isoformat()) == [("4", 1)]


@pytest.mark.parametrize(("field", "said"), [("date_aded", "Did you mean `date_added`?"), ("vendor", "has `Bolt`")])
def test_a_field_without_dates_stops_the_backfill(sqlite_project, field, said):
    project = sqlite_project
    project.watch(TICKETS | {"happened_at": field})
    project.export(*ROWS, columns=COLUMNS)
    project.sync(exits=None)
    assert said in project.vedette("backfill", "news", *IN_2022, exits=2).output
    if field == "date_aded":
        assert "The nearest is `date_added`" in project.vedette("status", exits=1).output


@pytest.mark.parametrize(("rule", "said"), [("item.vendor ==", "does not parse"), (" ", "empty"), ("vendor", "item.")])
def test_a_bad_rule_is_refused(sqlite_project, rule, said):
    sqlite_project.watch()
    assert said in sqlite_project.vedette("backfill", "news", "--where", rule, exits=2).output


def test_partitions_begin_at_the_earliest_own_date(sqlite_project):
    project = sqlite_project

    def first_partition():
        [asset] = backfill_assets(load_config(project.path))
        return asset.partitions_def.get_first_partition_key()

    project.watch(DATED)
    project.export(*ROWS, columns=COLUMNS)
    project.sync()
    assert first_partition() == "2021-12-31"
    project.export(*ROWS, ["4", "Acme", "2020-05-06"], columns=COLUMNS)
    project.sync()
    assert first_partition() == "2020-05-06"

    events = launch(project, "2021-12-30", "2022-01-01", where='item.id == "2"').get_asset_materialization_events()
    assert [events[0].materialization.metadata[what].value for what in ("versions", "matched")] == [2, 1]
