"""Trades a token for a cookie."""

import sqlalchemy as sa
from starlette.responses import Response

from vedette.web.inbox.forms import Text
from vedette.web.inbox.guard import LIFETIME, SIGN_IN, cookie_name, end_session, name_of, start_session
from vedette.web.inbox.request import PageRequest, action, page

_REMEMBERED_SECONDS = int(LIFETIME.total_seconds())


def ask(request: PageRequest) -> Response:
    return request.go_back() if request.reader else request.show("sign_in")


def sign_in(request: PageRequest, token: Text) -> Response:
    if not name_of(token, request.project.config.inbox.tokens):
        return request.show("sign_in", 401, is_refused=True)
    with request.project.database.write() as connection:
        _end(connection, request)
        cookie = start_session(connection, token, request.project.now())
    response, is_secure = request.go_back(), request.headers.get("origin", "").startswith("https:")
    name = cookie_name(request)
    response.set_cookie(name, cookie, _REMEMBERED_SECONDS, secure=is_secure, httponly=True, samesite="lax")
    return response


def sign_out(request: PageRequest) -> Response:
    with request.project.database.write() as connection:
        _end(connection, request)
    response = request.go_back(SIGN_IN)
    response.delete_cookie(cookie_name(request))
    return response


def _end(connection: sa.Connection, request: PageRequest) -> None:
    cookie = request.cookies.get(cookie_name(request), "")
    end_session(connection, cookie, request.project.config.inbox.tokens)


ROUTES = [page(SIGN_IN, ask), action(SIGN_IN, sign_in), action("/sign-out", sign_out)]
