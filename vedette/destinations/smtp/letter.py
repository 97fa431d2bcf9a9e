"""Writes a message as a mail, in text and in HTML."""

from dataclasses import replace
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, formataddr
from urllib.parse import quote

import jinja2

from vedette.core.text import clean_text, one_line
from vedette.destinations.base import Attempt, Payload
from vedette.destinations.message import STORY, Message, Point, and_more, message_of, without_controls
from vedette.destinations.smtp.settings import SmtpConfig
from vedette.formats.highlights import highlighted

MOST_POINTS = 200
_LONGEST_NOTE = 500
_POLICY = SMTP.clone(refold_source="none")
_LINE_STYLES = {
    "+": "background:#e6ffec;color:#1f2328",
    "-": "background:#ffebe9;color:#1f2328",
    "#": "font-weight:600;margin-top:12px",
    " ": "color:#656d76",
}
# Mail programs drop style sheets, so each element carries its own style.
_HTML = jinja2.Environment(autoescape=True, trim_blocks=True).from_string("""\
<!doctype html>
<html><body>
<div style="font:15px/1.5 system-ui,sans-serif;max-width:640px;overflow-wrap:anywhere">
<h2 dir="auto" style="font-size:18px;margin:0 0 12px">{{ message.subject }}</h2>
<p dir="auto" style="white-space:pre-wrap">{{ message.reason }}</p>
{% if message.excerpt %}
<blockquote dir="auto" style="margin:12px 0;padding-left:12px;border-left:3px solid #d0d7de">
{{ message.excerpt }}</blockquote>
{% endif %}
{% if message.url %}
<p><a href="{{ message.url }}">{{ message.url }}</a></p>
{% endif %}
{% for line in diff %}
<div dir="auto" style="white-space:pre-wrap;padding:3px 8px;{{ styles[line.sign] }}">\
{{ line.sign ~ " " if line.sign in "+-" else "" }}{% for run in line.runs %}
{% if not run.is_changed %}{{ run.text }}\
{% elif line.sign == "+" %}<ins style="background:#abf2bc">{{ run.text }}</ins>\
{% else %}<del style="background:#ffc1c0">{{ run.text }}</del>{% endif %}
{% endfor %}</div>
{% endfor %}
{% if points %}
<ul style="padding-left:20px">
{% for point in points %}
{% if point.is_cited %}
<li dir="auto" style="margin:2px 0;list-style:none;font-size:13px;color:#656d76">
{% if point.url %}<a href="{{ point.url }}">{{ point.text }}</a>{% else %}{{ point.text }}{% endif %}
 · {{ point.note }}
{% else %}
<li dir="auto" style="margin-top:12px">
{% if point.url %}<a href="{{ point.url }}">{{ point.text }}</a>{% else %}<b>{{ point.text }}</b>{% endif %}
{% if point.note %}<br>{{ point.note }}{% endif %}
{% endif %}
</li>
{% endfor %}
</ul>
{% endif %}
{% if message.story_url %}
<p><a href="{{ message.story_url }}">Open in the inbox</a></p>
{% endif %}
{% for line in closing %}
<p style="font-size:13px;color:#656d76">{{ line }}</p>
{% endfor %}
</div>
</body></html>
""")


def write_letter(payload: Payload, config: SmtpConfig, attempt: Attempt) -> bytes:
    message = message_of(payload, attempt)
    mail = EmailMessage(_POLICY)
    mail.set_raw("From", formataddr((config.sender.name, config.sender.address)))
    mail.set_raw("To", ",\n ".join(formataddr((each.name, each.address)) for each in config.to))
    mail.set_raw("Subject", _encoded_subject(one_line(clean_text(message.subject))))
    mail.set_raw("Message-ID", f"<{quote(payload['id'], safe='')}@{config.sender.address.partition('@')[2]}>")
    mail["Date"] = format_datetime(attempt.now)
    # No out-of-office reply should come back, least of all to a mailbox that is watched.
    mail["Auto-Submitted"] = "auto-generated"
    mail["X-Auto-Response-Suppress"] = "All"
    text, html = _bodies(message)
    mail.set_content(without_controls(text), cte="quoted-printable")
    mail.add_alternative(without_controls(html), subtype="html", cte="quoted-printable")
    return mail.as_bytes()


def _encoded_subject(subject: str) -> str:
    """Text that looks like an encoded word is encoded too, or it would be decoded, line breaks and all."""
    is_plain = subject.isascii() and "=?" not in subject
    return Header(subject, "ascii" if is_plain else "utf-8", header_name="Subject").encode()


def _bodies(message: Message) -> tuple[str, str]:
    points = [replace(each, note=one_line(each.note, _LONGEST_NOTE)) for each in message.points[:MOST_POINTS]]
    left_out = len(message.points) - len(points)
    closing = [line for line in (left_out and and_more(left_out), message.criteria, message.footer) if line]
    paragraphs = [
        message.subject,
        message.reason,
        message.excerpt and f"> {message.excerpt}",
        message.url,
        message.diff,
        "".join(map(_entry, points)).lstrip(),
        message.story_url and f"{STORY} {message.story_url}",
        *closing,
    ]
    html = _HTML.render(
        message=message, diff=highlighted(message.diff), points=points, closing=closing, styles=_LINE_STYLES
    )
    return "\n\n".join(filter(None, paragraphs)), html


def _entry(point: Point) -> str:
    start, indent = ("\n  - ", "\n    ") if point.is_cited else ("\n\n* ", "\n  ")
    return start + indent.join(filter(None, [point.text, point.note, point.url]))
