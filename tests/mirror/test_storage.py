"""Contents share blocks, and a long one is a difference from an earlier one. Each is read and erased by itself."""

import random
import string

import pytest

from tests.support.searching import places_of
from tests.support.workspace import VERSIONS

COLUMNS = ("id", "title", "body")


def prose(seed, words=2000):
    chance = random.Random(seed)
    return " ".join("".join(chance.choices(string.ascii_lowercase, k=7)) for _ in range(words))


def edit_to(project, *bodies, days_apart=0):
    for body in bodies:
        project.wait(days=days_apart)
        project.export(["T1", "Terms", body], ["T2", "Other terms", prose("other")], columns=COLUMNS)
        project.sync()


def bodies(project):
    return [item.body for item in project.versions() if item.id == "T1"]


def packed_sizes(project):
    return project.column("SELECT length(packed) FROM blocks ORDER BY id")


def in_tables(project, text):
    return {place for place in places_of(project, text) if not place.startswith(".vedette")}


def test_a_small_edit_of_a_long_text_takes_little_room_and_a_new_text_starts_afresh(project):
    project.watch()
    texts = [prose(1), f"First. {prose(1)}", f"{prose(1)} Second.", prose(2), f"{prose(2)} Third."]
    edit_to(project, *texts)
    assert bodies(project) == texts
    assert [size < 200 for size in packed_sizes(project)] == [False, False, True, True, False, True]
    assert "Third." in project.vedette("explain", "T1").output


@pytest.mark.parametrize("kind", ["raw", "versions"])
def test_later_versions_stay_whole_and_small_when_their_base_expires(project, kind):
    project.watch()
    project.configure(retention={kind: "30d"})
    texts = [f"{word} {prose(1)}" for word in ("Zyxwv", "Second", "Third", "Fourth", "Fifth")]
    edit_to(project, *texts[:3], days_apart=20)
    edit_to(project, *texts[3:], days_apart=11)

    raws = [raw and raw["body"] for item, raw in project.contents(VERSIONS) if item.id == "T1"]
    if kind == "raw":
        assert (bodies(project), raws) == (texts, [None, None, *texts[2:]])
    else:
        assert (bodies(project), raws) == (["", *texts[1:]], [None, *texts[1:]])
        assert in_tables(project, "Zyxwv") == set()
    assert sum(size > 200 for size in packed_sizes(project)) == 2  # one for each object


def test_forgetting_a_long_text_leaves_no_part_of_it(project):
    project.watch()
    edit_to(project, prose(1), f"{prose(1)} More.")
    file = project.folder / ".vedette/vedette.db"
    piece = project.column("SELECT substr(packed, 100, 40) FROM blocks WHERE id = 1")[0]
    assert project.database or piece in file.read_bytes()
    project.vedette("forget", "T1", "--yes")
    assert places_of(project, prose(1)[:50], "More.") == set()
    assert project.database or piece not in file.read_bytes()
    assert project.item("T2")["body"] == prose("other")


def test_forgetting_one_row_leaves_the_others_of_its_block(project):
    project.watch()
    project.export(*([f"T{number}", f"Row {number}", f"Text {number}."] for number in range(30)), columns=COLUMNS)
    project.run()
    assert project.count("blocks") == 1
    project.vedette("forget", "T7", "--yes")
    assert places_of(project, "Text 7.") == set()
    assert [item.body for item in project.items()] == [f"Text {n}." if n != 7 else "" for n in range(30)]


def test_an_ignored_column_is_current_without_a_version_and_is_forgotten_too(project):
    project.watch({"type": "files", "path": "exports/*.csv", "ignore": "note"})
    for title, note in (("A", "first"), ("A", "second"), ("B", "third"), ("B", "Zyxwv")):
        project.export(["T1", title, note], columns=("id", "title", "note"))
        project.sync()
        assert project.item("T1")["note"] == note
    assert [item.unhashed["note"] for item in project.versions()] == ["first", "third"]
    project.vedette("forget", "T1", "--yes")
    assert places_of(project, "Zyxwv") == set()


def test_rows_that_were_loaded_in_bulk_are_known_again_whatever_they_hold(project):
    project.watch()
    rows = [[f"T\\{number}", f"A\tB \\N {number}\nC", ""] for number in range(30)]
    project.export(*rows, columns=COLUMNS)
    project.run()
    project.export(*(row[::-1] for row in rows), columns=COLUMNS[::-1])
    project.sync()
    assert project.rows("SELECT external_id, title FROM objects ORDER BY id") == [(id, title) for id, title, _ in rows]
    assert project.count("object_versions") == len(rows)
