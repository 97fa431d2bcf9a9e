import secrets
from urllib.parse import parse_qsl

from tests.support.pages import typed
from tests.support.server import Reply

PASSWORD = "correct horse battery"
LOG_IN = [
    {"fill": {"select": "#user", "text": "ana"}},
    {"fill": {"select": "#word", "text": "${SHOP_WORD}"}},
    {"click": "button"},
]


def html(text):
    return typed(f"<!doctype html>{text}", "text/html; charset=utf-8")


def app(site, text):
    """A shell at /page, which loads its text."""
    site.routes["/data"] = text
    site.routes["/page"] = html(
        '<title>Shop</title><main id="app">Loading…</main><script>fetch("/data").then(async reply => {'
        ' app.textContent = reply.ok ? await reply.text() : "Something went wrong" })</script>'
    )


class Members:
    """/page is for members, and a login lands on /start."""

    def __init__(self, site):
        self.password, self.text, self.sessions, self.logins = PASSWORD, "Balance: 10", set(), 0
        self.to_strangers = Reply(status=302, headers={"Location": "/login"})
        site.routes |= {"/page": self._page, "/login": self._login, "/start": html("<main>Welcome</main>")}

    def _page(self, request):
        if (session := request.headers.get("Cookie", "").removeprefix("session=")) not in self.sessions:
            return self.to_strangers
        return html(f'<main>{self.text}</main><footer><button data-session="{session}">Log out</button></footer>')

    def _login(self, request):
        if dict(parse_qsl(request.body.decode())) != {"user": "ana", "word": self.password}:
            return html(
                '<form method="post"><input id="user" name="user"><input id="word" name="word" type="password">'
                "<button>Enter</button></form>"
            )
        self.logins += 1
        self.sessions.add(session := secrets.token_hex(16))
        return Reply(status=303, headers={"Location": "/start", "Set-Cookie": f"session={session}; HttpOnly"})
