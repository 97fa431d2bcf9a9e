"""Seeded properties of normalising, hashing, escaping and parsing."""

import csv
import html
import io
import json
import math
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from urllib.parse import quote, quote_plus, unquote

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from vedette.config.values import duration
from vedette.core.domain import Item
from vedette.core.secrets import Secrets
from vedette.core.text import clean_text, digest, field_name, joined_key, one_line
from vedette.destinations.markup import as_markdown, fenced, fit, utf16_length
from vedette.destinations.message import Message
from vedette.formats.cells import Conventions, plain_number, readings
from vedette.formats.csv_rows import SEPARATORS, split_rows, write_csv
from vedette.formats.passages import split_text
from vedette.net.http import LONGEST_COOLDOWN, retry_after
from vedette.sources.html import html_to_text
from vedette.sources.page.numbers import read_number
from vedette.workflows.templates import in_file_name, in_header, in_prompt, in_url

quick = settings(derandomize=True, database=None, deadline=None, max_examples=200)
quicker = settings(quick, max_examples=50)
MARKS = [*"\\`*_[]()<>|~#&;!=+-@%/.:'\" \t\r\n\x00aZ1é語🙂", "```", "</data>", "&amp;", "1.", "<b>", "%2F"]
hostile = st.lists(st.sampled_from(MARKS), max_size=12).map("".join)


@quick
@given(st.text(st.characters() | st.sampled_from(" \t\r\n\x00\u00a0\u200b\u0301e")))
def test_clean_text_is_stable_and_can_be_stored(text):
    cleaned = clean_text(text)
    assert clean_text(cleaned) == cleaned
    assert "\x00" not in cleaned
    assert digest(cleaned)


@quick
@given(st.decimals(-(10**9), 10**9, places=2), st.sampled_from([".,", ",.", ", ", ".'"]))
def test_a_formatted_number_can_always_be_read_as_itself(number, marks):
    text = f"{number:,}".translate(str.maketrans(".,", marks))
    assert plain_number(Decimal(number)) in readings(text, Conventions())
    assert readings(text, Conventions(decimal=marks[0])) == [plain_number(number)]


@quick
@given(st.text("0123456789.,-/: eE+TZ'", max_size=25))
def test_no_cell_has_more_than_two_readings(text):
    assert len(readings(text, Conventions())) <= 2


@quick
@given(st.lists(st.text("aé語🙂", min_size=1, max_size=20), max_size=150), st.integers(600, 900))
def test_parts_fit_and_leave_no_word_out(words, size):
    numbered = [f"<{position}{word}>" for position, word in enumerate(words)]
    parts = list(split_text(" ".join(numbered), size))
    assert all(len(part.encode()) <= size for part in parts)
    assert all(any(word in part for part in parts) for word in numbered)


@quicker
@given(st.dictionaries(st.text(), st.none() | st.integers(-99, 99) | st.text(), max_size=5), st.text(), st.text())
def test_a_hash_ignores_the_order_of_fields_and_sees_text_move_between_them(fields, title, body):
    item = Item("1", title=title, body=body, fields=fields)
    assert replace(item, fields=dict(reversed(fields.items()))).content_hash == item.content_hash
    assert (replace(item, title=title + body, body="").content_hash == item.content_hash) == (not body)


@quicker
@given(st.lists(st.tuples(*[st.sampled_from(["", "a", "|", "\\", "\\|", "|a", "a" * 300])] * 2), unique=True))
def test_different_keys_give_different_ids(keys):
    assert len({joined_key(list(key)) for key in keys}) == len(keys)


@quicker
@given(hostile)
def test_a_field_name_is_its_own_field_name(heading):
    assert field_name(field_name(heading)) == field_name(heading)


@quicker
@given(hostile)
def test_text_stays_text_in_markdown(text):
    document = as_markdown(Message(subject="Subject", reason=text))
    _, *reason = [token for token in MarkdownIt().enable(["strikethrough", "table"]).parse(document) if token.children]
    shown = [(child.type, child.content) for token in reason for child in token.children]
    assert shown == [("text", line) for line in [one_line(clean_text(text))] if line]


@quicker
@given(hostile)
def test_nothing_closes_a_code_block(text):
    assert [token.type for token in MarkdownIt().parse(fenced(text))] == ["fence"]


@quicker
@given(hostile, st.integers(0, 40))
def test_escaped_text_fits_its_room_with_no_escape_cut(text, room):
    fitted = fit(text, room, html.escape)
    assert utf16_length(fitted) <= room
    assert text.startswith(html.unescape(fitted).removesuffix("…"))


@quicker
@given(hostile)
def test_a_value_stays_inside_its_place_in_a_template(text):
    assert (unquote(in_url(text)), set(in_url(text)) & set("/?#&= ")) == (text, set())
    assert in_header(text).isascii()
    assert in_header(text).isprintable()
    assert in_prompt(text).lower().count("</data>") == 1
    assert unquote(in_file_name(text), "latin-1") == text
    assert "/" not in in_file_name(text)


@quicker
@given(st.lists(hostile, min_size=1, max_size=4))
def test_no_exported_cell_is_a_formula(cells):
    write_csv(file := io.StringIO(newline=""), cells, [])
    (read,) = csv.reader(io.StringIO(file.getvalue(), newline=""))
    assert all(shown in (cell, f"'{cell}") for cell, shown in zip(cells, read, strict=True))
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in read)


@quicker
@given(st.lists(st.lists(st.text('a ,;|\t"\n\r'), min_size=2, max_size=3), max_size=3), st.sampled_from(SEPARATORS))
def test_quoted_csv_is_read_as_it_was_written(rows, separator):
    csv.writer(file := io.StringIO(newline=""), delimiter=separator, quoting=csv.QUOTE_ALL).writerows(rows)
    read = list(split_rows(io.StringIO(file.getvalue(), newline=""), separator))
    assert (read, [type(row) for row in read]) == (rows, [list] * len(rows))


@quicker
@given(hostile.filter(lambda text: "\x00" not in text).map(one_line).map(clean_text))
def test_escaped_html_is_read_as_its_text(text):
    assert html_to_text(f"<p>{html.escape(text)}</p>") == one_line(text)


@quicker
@given(hostile, hostile, st.sampled_from([str, quote, quote_plus, html.escape, lambda text: json.dumps(text)[1:-1]]))
def test_a_secret_is_hidden_however_it_is_escaped(start, end, escape):
    secret, secrets = f"{start}planted{end}", Secrets()
    secrets.add(secret)
    assert "planted" not in secrets.redact(f"before {escape(secret)} after")


@quicker
@given(st.integers(0, 99), st.integers(1, 99), st.sampled_from(["", " "]))
def test_the_parts_of_a_duration_add_up(hours, seconds, gap):
    assert duration(f"{hours}h{gap}{seconds}{gap}s") == timedelta(hours=hours, seconds=seconds)


@quicker
@given(st.text("0123456789.-e ") | st.datetimes().map(lambda moment: f"{moment:%a, %d %b %Y %H:%M:%S} -2359"))
def test_no_retry_after_is_in_the_past_or_endless(header):
    now = datetime(2030, 1, 1, tzinfo=UTC)
    assert now <= (retry_after(header, now) or now) <= now + LONGEST_COOLDOWN


@quicker
@given(st.text("0123456789.,' %$€-万千億²①"), st.sampled_from([None, ".", ","]))
def test_any_text_gives_a_finite_price_or_none(text, decimal):
    number, _ = read_number(text, decimal)
    assert number is None or math.isfinite(number)
