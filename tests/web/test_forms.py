"""How the inbox reads forms, and which it refuses."""

import pytest

from tests.support.inbox import visiting


@pytest.fixture
def inbox(sqlite_project):
    sqlite_project.watch()
    with visiting(sqlite_project) as visitor:
        yield visitor


def test_a_refusal_names_the_field_or_the_limit(inbox):
    for path, form, status, message in [
        ("/read", {"read": ["1", "x"]}, 400, "<code>read</code> must be a number"),
        ("/read", {"newest": "-1"}, 400, "<code>newest</code> must be a number"),
        ("/resolve", {"resolution": "drip"}, 400, "Did you mean <code>drop</code>?"),
        ("/resolve", {"resolution": "drop", "shown_at": "then"}, 400, "<code>shown_at</code> must be a time"),
        ("/read", {"read": ["1"] * 201}, 413, "over 200 fields"),
        ("/read", {"a": "x" * 2_000_000, "b": "x" * 2_000_000}, 413, "over the limit of 4,000,000 bytes"),
    ]:
        response = inbox.submit(path, **form)
        assert (response.status_code, message in response.text) == (status, True), message
    assert inbox.submit("/read", a="x" * 3_000_000).status_code == 200


def test_unescaped_text_is_read_as_utf8(inbox):
    response = inbox.post("/pause", content="name=café+%C3%A9;1".encode(), headers={"Origin": inbox.url})
    assert "<code>café é;1</code>" in response.text
