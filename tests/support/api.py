"""A client of the API, and a page to watch through it."""

from contextlib import contextmanager

import httpx

from tests.support.inbox import visiting


def price_page(price, more=""):
    return f"<html><head><title>Kettle</title></head><body><main><h1>Kettle</h1><p>It costs ${price}.</p>{more}</main>"


class Client(httpx.Client):
    def __init__(self, url, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        super().__init__(base_url=f"{url}/api/v1", headers=headers, trust_env=False, verify=False, timeout=60)
        self.url = url

    def with_token(self, token):
        return Client(self.url, token)

    def ok(self, method, path, status=200, **options):
        response = self.request(method, path, **options)
        assert response.status_code == status, response.text
        return response.json() if response.content else None

    def read(self, path, **query):
        return self.ok("GET", path, params=query)

    def make(self, path, **body):
        return self.ok("POST", path, 201, json=body)


@contextmanager
def calling(project, token=None):
    with visiting(project) as visitor, Client(visitor.url, token) as client:
        yield client


def token_of(project, user, role="member"):
    return project.json("token", "create", user, "--role", role, exits=0)["token"]


def refusal(response, status):
    """The error's text, once it has been seen to have the one form."""
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json"), (
        response.text
    )
    error = response.json()
    assert (set(error), error["status"]) == ({"status", "title", "detail", "field"}, status)
    return error["detail"]
