"""Mail as people and their programs write it. The samples are made up, in the forms that those programs use."""

import json
from base64 import b64encode
from datetime import UTC, datetime
from email.message import EmailMessage

import pytest

from tests.support.dovecot import Account, mail
from tests.support.workspace import Workspace

HTML = "text/html; charset=utf-8"


def encoded(text, charset, label=None):
    body = b64encode(text.encode(charset)).decode()
    kind = f"text/plain; charset={label or charset}"
    return mail("a", body, Content_Type=kind, Content_Transfer_Encoding="base64")


def built(text=None, html=None, files=(), attached=None):
    message = EmailMessage()
    message["Subject"], message["From"] = "a", "shop@example.com"
    if text is not None:
        message.set_content(text)
    if html:
        message.add_alternative(html, subtype="html")
    for name in files:
        message.add_attachment("Not part of the body.", filename=name)
    if attached:
        message.add_attachment(attached)
    return message


def reply(body, **headers):
    return mail("Re: Outage", body, In_Reply_To="<first@example.com>", **headers)


def body(text):
    return {"body": text}


OUTLOOK = "From: Shop <shop@example.com>\nSent: Monday, March 2, 2026 9:00 AM\nTo: Me\nSubject: Outage\n\nIt is down."
SAMPLES = {
    "plain": (
        mail("Hello", "Text.", Cc='"Desk, Front" <Desk@Example.com>, b@example.com', List_Id="News <news.example.com>"),
        {
            "title": "Hello",
            "body": "Text.",
            "from": "Shop <shop@example.com>",
            "from_address": "shop@example.com",
            "to": ["me@example.com"],
            "cc": ["desk@example.com", "b@example.com"],
            "date": "2026-03-02T08:00:00Z",
            "list_id": "news.example.com",
            "attachments": [],
            "truncated": False,
        },
    ),
    "encoded headers": (
        mail("=?utf-8?B?6KuL5rGC?=\n =?iso-8859-1?Q?_f=FCr?=", From="=?utf-8?Q?B=C3=BCro=2C_Nord?= <n@example.com>"),
        {"title": "請求 für", "from": "Büro, Nord <n@example.com>"},
    ),
    "raw UTF-8 headers": (
        mail("Größe", From="Büro <n@example.com>"),
        {"title": "Größe", "from": "Büro <n@example.com>"},
    ),
    "malformed headers": (
        mail("=?x?B?!?=", "Text.", From="<<@", To="undisclosed-recipients:;", Date="soon", Message_ID="<"),
        {"body": "Text.", "to": [], "date": "2026-01-05T00:00:00Z"},
    ),
    "no headers": (b"\nJust text.\n", {"title": "", "body": "Just text.", "from": ""}),
    "quoted-printable": (
        mail(
            "a",
            "Gr=FC=DFe, wei=\nter",
            Content_Type="text/plain; charset=iso-8859-1",
            Content_Transfer_Encoding="quoted-printable",
        ),
        body("Grüße, weiter"),
    ),
    "ISO-2022-JP": (encoded("障害が発生", "iso-2022-jp"), body("障害が発生")),
    "KOI8-R": (encoded("Счёт", "koi8-r"), body("Счёт")),
    "Windows' Latin-1": (encoded("“5 €”", "cp1252", "iso-8859-1"), body("“5 €”")),
    "Windows' Shift JIS": (encoded("①㈱", "cp932", "shift_jis"), body("①㈱")),
    "Windows' GB2312": (encoded("镕体", "gbk", "gb2312"), body("镕体")),
    "UTF-8 that is called ASCII": (encoded("Füße", "utf-8", "us-ascii"), body("Füße")),
    "unknown charset": (encoded("Grüße", "utf-8", "unknown-8bit"), body("Grüße")),
    "Latin-1 that names no charset": (mail("a", "Gr\udcfc\udcdfe, 5 \udc80"), body("Grüße, 5 €")),
    "UTF-8 with a stray byte": (mail("a", "Grüße \udcff"), body("Grüße \ufffd")),
    "HTML that names its own charset": (
        mail("a", '<meta charset="koi8-r"><p>\udce4\udcc1', Content_Type="text/html"),
        body("Да"),
    ),
    "control characters": (encoded("a\x00b\x1b[31mc", "utf-8"), body("abc")),
    "HTML alone": (
        mail("a", "<title>No</title><style>p{}</style><p>A &amp; B</p><table><td>5<td>€</table>", Content_Type=HTML),
        body("A & B\n5 €"),
    ),
    "text and HTML": (built("Text.", "<p>Other.</p>").as_bytes(), body("Text.")),
    "empty text and HTML": (built(" ", "<p>Other.</p>").as_bytes(), body("Other.")),
    "attachments": (
        built("See these.", files=["請求書.txt", "b.txt"]).as_bytes(),
        {"body": "See these.", "attachments": ["請求書.txt", "b.txt"]},
    ),
    "an attached mail": (
        built("Look.", attached=built("Inner.")).as_bytes(),
        body("Look.\n\nAttached mail from shop@example.com: a\n\nInner."),
    ),
    "a lost boundary": (mail("a", "Text.", Content_Type="multipart/mixed; boundary=x"), body("Text.")),
    "endless markup": (mail("a", "Start" + "<br>\n" * 31_000, Content_Type=HTML), {"body": "Start", "truncated": True}),
    "endless parts": (
        mail("a", "--x\n\nStart\n" + "--x\n\n\n" * 10_001, Content_Type="multipart/mixed; boundary=x"),
        {"body": "Start", "truncated": True},
    ),
    "a thread's start": (mail("Outage", Message_ID="<first@example.com>"), {"thread": "first@example.com"}),
    "a thread's third": (
        mail("Re: Outage", References="<first@example.com>\n <b@example.com>", In_Reply_To="<b@example.com>"),
        {"thread": "first@example.com"},
    ),
    "a reply on top": (
        reply("Fixed.\n\nOn Mon, Mar 2, 2026 at 9:00 AM Shop <\nshop@example.com> wrote:\n\n> It is down."),
        {"body": "Fixed.", "thread": "first@example.com"},
    ),
    "a reply between": (reply("> Is it down?\nYes.\n> Since when?\nNine."), body("Yes.\nNine.")),
    "a reply below": (reply("Am 02.03.2026 um 09:00 schrieb Shop:\n> Kaputt.\n\nBehoben."), body("Behoben.")),
    "a Japanese reply": (reply("復旧。\n\n2026年3月2日(月) 9:00 Shop <shop@example.com>:\n> 障害"), body("復旧。")),
    "Outlook's reply": (reply(f"Fixed.\n\n-----Original Message-----\n{OUTLOOK}"), body("Fixed.")),
    "an HTML reply": (
        reply("<p>Fixed.</p><p>On 2 Mar 2026, at 09:00, Shop wrote:</p><blockquote><p>Down.", Content_Type=HTML),
        body("Fixed."),
    ),
    "a reply's own list": (reply("The trip:\nFrom: Oslo\nTo: Bergen"), body("The trip:\nFrom: Oslo\nTo: Bergen")),
    "a reply of quotes alone": (reply("> It is down."), body("> It is down.")),
    "a forward": (mail("Fwd: Outage", f"See.\n{OUTLOOK}", References="<a@example.com>"), body(f"See.\n{OUTLOOK}")),
    "a quotation in new mail": (mail("Log", "It said:\n> disk full"), body("It said:\n> disk full")),
}


@pytest.fixture(scope="module")
def items(dovecot, tmp_path_factory):
    """One poll reads them all."""
    account, project = Account(dovecot), Workspace(tmp_path_factory.mktemp("mail"))
    with account.client:
        for content, _ in SAMPLES.values():
            account.add(content, received_at=datetime(2026, 1, 5, tzinfo=UTC))
    file = {"type": "file", "path": "alerts.jsonl"}
    project.watch(account.source(), existing="judge", notify=["file"])
    project.configure(destinations={"file": file})
    project.sync()
    uids = {id: int(place.split(":")[1]) for id, place in project.rows("SELECT external_id, fingerprint FROM objects")}
    alerts = map(json.loads, (project.folder / file["path"]).read_bytes().splitlines())
    return {list(SAMPLES)[uids[alert["item"]["id"]] - 1]: alert["item"] for alert in alerts}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_mail_reads_as_its_writer_meant_it(items, name):
    expected = SAMPLES[name][1]
    assert {field: items[name][field] for field in expected} == expected
