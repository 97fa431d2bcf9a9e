"""Trades a token for a cookie."""

import sqlalchemy as sa
from starlette.responses import Response

from vedette.web.inbox.guard import SIGN_IN, cookie_name, name_of
from vedette.web.inbox.request import PageRequest, action, page
from vedette.web.inbox.sessions import LIFETIME, end_session, start_session

_REMEMBERED_SECONDS = int(LIFETIME.total_seconds())


def ask(visit: PageRequest) -> Response:
    return visit.go_back() if visit.reader else visit.show("sign_in")


def sign_in(visit: PageRequest) -> Response:
    token = visit.text("token")
    if not name_of(token, visit.project.config.inbox.tokens):
        return visit.show("sign_in", 401, is_refused=True)
    with visit.project.database.write() as connection:
        _end(connection, visit)
        cookie = start_session(connection, token, visit.project.now())
    response, is_secure = visit.go_back(), visit.request.headers.get("origin", "").startswith("https:")
    name = cookie_name(visit.request)
    response.set_cookie(name, cookie, _REMEMBERED_SECONDS, secure=is_secure, httponly=True, samesite="lax")
    return response


def sign_out(visit: PageRequest) -> Response:
    with visit.project.database.write() as connection:
        _end(connection, visit)
    response = visit.go_back(SIGN_IN)
    response.delete_cookie(cookie_name(visit.request))
    return response


def _end(connection: sa.Connection, visit: PageRequest) -> None:
    cookie = visit.request.cookies.get(cookie_name(visit.request), "")
    end_session(connection, cookie, visit.project.config.inbox.tokens)


ROUTES = [page(SIGN_IN, ask), action(SIGN_IN, sign_in), action("/sign-out", sign_out)]
