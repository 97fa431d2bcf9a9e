"""Trades a token for a cookie."""

from starlette.responses import Response

from vedette.core.domain import Role
from vedette.operations.tokens import holder_of
from vedette.users.tokens import digest_of
from vedette.web.inbox.forms import Text
from vedette.web.inbox.guard import SIGN_IN, cookie_name
from vedette.web.inbox.request import PageRequest, action, page
from vedette.web.inbox.sessions import LIFETIME, end_session, start_session

_REMEMBERED_SECONDS = int(LIFETIME.total_seconds())


def ask(request: PageRequest) -> Response:
    return request.go_back() if request.reader else request.show("sign_in")


def sign_in(request: PageRequest, token: Text) -> Response:
    project, name = request.state.project, cookie_name(request)
    if not holder_of(project, digest_of(token)):
        return request.show("sign_in", 401, is_refused=True)
    with project.database.write() as connection:
        end_session(connection, project, request.cookies.get(name, ""))
        cookie = start_session(connection, project, token)
    response, is_secure = request.go_back(), request.headers.get("origin", "").startswith("https:")
    response.set_cookie(name, cookie, _REMEMBERED_SECONDS, secure=is_secure, httponly=True, samesite="lax")
    return response


def sign_out(request: PageRequest) -> Response:
    project, name = request.state.project, cookie_name(request)
    with project.database.write() as connection:
        end_session(connection, project, request.cookies.get(name, ""))
    response = request.go_back(SIGN_IN)
    response.delete_cookie(name)
    return response


ROUTES = [page(SIGN_IN, ask), action(SIGN_IN, sign_in, Role.VIEWER), action("/sign-out", sign_out, Role.VIEWER)]
