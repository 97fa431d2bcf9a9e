"""A simulated GitHub on loopback, with the documented quirks of the real one.

with GitHub(project.now) as github:
    github.repo.put(1, title="It crashes")
    project.watch(github.source(), receiver)
"""

import base64
import copy
import hashlib
import itertools
import json
import re
from contextlib import contextmanager
from datetime import UTC, datetime
from urllib.parse import parse_qsl, urlencode, urlsplit

from markdown_it import MarkdownIt

from tests.support.hooks import listening
from tests.support.server import Reply, Server

TOKEN = "ghp_loopback0token"
LONGEST_COMMENT = 65_536
_PATH = re.compile(r"/(?:repos/([^/]+/[^/]+)|repositories/(\d+))(?:/(issues|releases)(?:/(\d+)(/comments)?)?)?")


def error(status, message, headers=None):
    return Reply({"message": message}, status, headers or {})


def assert_inert(comment, links):
    """Read as CommonMark, it has Vedette's markup and links alone, and nothing that GitHub or a bot would act on."""
    marker, *blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(comment)
    assert re.fullmatch(r"<!-- vedette:\w+ -->\n", marker.content)
    inline = [child for block in blocks for child in block.children or []]
    ours = {"heading", "paragraph", "blockquote", "fence", "bullet_list", "list_item", "inline", "text", "link"}
    ours.add("softbreak")  # a workflow's text keeps its lines
    assert {re.sub("_(open|close)", "", token.type) for token in blocks + inline} <= ours
    assert [token.type for token in blocks].count("heading_open") == 1
    assert [token.attrs["href"] for token in inline if token.type == "link_open"] == links
    texts = [token.content for token in blocks + inline if token.type != "inline" and token.content not in links]
    assert not re.search(r"(?im)@\w|#\d|GH-\d|://|www\.|^/\w", "\n".join(texts))


class Repository:
    def __init__(self, github, name):
        self._github = github
        self.id, self.name = next(github.ids), name
        self.issues, self.releases, self.comments = {}, {}, {}  # by number, id and number
        self.deleted, self.transferred, self.edit_order = {}, {}, {}
        self.is_hidden = False  # private, and the token may not read it

    def put(self, number, *, pull=False, **fields):
        """Opens or edits an issue or a pull request. `fields` are GitHub's own."""
        now = self._github.stamp()
        new = {"id": next(self._github.ids), "number": number, "title": f"Issue {number}", "body": None}
        new |= {"state": "open", "user": {"login": "reporter"}, "labels": [], "assignees": [], "milestone": None}
        new |= {"comments": 0, "created_at": now, "closed_at": None}
        if pull:
            new |= {"draft": False, "pull_request": {"url": self._github.url(f"/pulls/{number}"), "merged_at": None}}
        self.issues[number] = self.issues.get(number, new) | {"updated_at": now} | fields
        self.edit_order[number] = next(self._github.ids)

    def comment(self, number, body, author="commenter"):
        comment = {"id": next(self._github.ids), "body": body, "user": {"login": author}}
        comment["updated_at"] = self._github.stamp()
        comment["html_url"] = self._github.url(f"/{self.name}/issues/{number}#issuecomment-{comment['id']}")
        self.comments.setdefault(number, []).append(comment)
        self.put(number, comments=len(self.comments[number]))
        return comment

    def said(self, number):
        return [comment["body"] for comment in self.comments.get(number, [])]

    def delete(self, number):
        self.deleted[number] = self.issues.pop(number)

    def transfer(self, number, other, new_number):
        self.transferred[number] = (other, new_number)
        self.delete(number)
        other.put(new_number, **{key: self.deleted[number][key] for key in ("title", "body", "state", "comments")})
        other.comments[new_number] = self.comments.pop(number, [])

    def rename(self, name):
        self.name = name
        self._github.by_name[name.lower()] = self

    def release(self, id, **fields):
        new = {"id": id, "tag_name": f"v{id}", "name": None, "body": None, "draft": False, "prerelease": False}
        new |= {"author": {"login": "maintainer"}, "created_at": "2015-01-01T00:00:00Z"}  # the date of its commit
        release = self.releases[id] = self.releases.get(id, new) | fields
        release["published_at"] = None if release["draft"] else release.get("published_at") or self._github.stamp()

    def shown(self, entry):
        path = "pull" if "pull_request" in entry else "issues"
        path = f"releases/tag/{entry['tag_name']}" if "tag_name" in entry else f"{path}/{entry['number']}"
        return {"html_url": self._github.url(f"/{self.name}/{path}"), **copy.deepcopy(entry)}

    def event(self, action, number, key="issue"):
        """The body of a webhook about the issue, `pull_request` or `release` as it stands now."""
        entry = self.releases[number] if key == "release" else (self.issues.get(number) or self.deleted[number])
        return {"action": action, key: self.shown(entry), "repository": {"id": self.id, "full_name": self.name}}


class GitHub(Server):
    """`routes` and `script` come before the simulation, which is `api`."""

    def __init__(self, now=lambda: datetime.now(UTC)):
        super().__init__()
        self._default = lambda request: (self.fault or self.api)(request)
        self.now = now
        self.fault = None  # a function that answers instead of `api`
        self.page_size = 100
        self.most_releases, self.links_past_the_end, self.lists_newest_first = 1000, True, False
        self.ids = itertools.count(1000)
        self.by_name = {}
        self.statuses = []  # of the answers of `api`
        self.repo = self.create("acme/widgets")

    def create(self, name):
        repository = self.by_name[name.lower()] = Repository(self, name)
        return repository

    def source(self, **settings):
        return {"type": "github", "repo": "acme/widgets", "base_url": self.url(""), "token": TOKEN, **settings}

    destination = source

    @contextmanager
    def answering(self, fault):
        """Gives a function that counts the requests so far."""
        self.fault = fault
        yield lambda: len(self.requests)
        self.fault = None

    def stamp(self):
        return self.now().strftime("%Y-%m-%dT%H:%M:%SZ")

    def api(self, request):
        reply = self._answer(request)
        if reply.status == 200:
            etag = f'W/"{hashlib.sha256(json.dumps(reply.body).encode()).hexdigest()}"'
            is_known = request.headers.get("If-None-Match") == etag
            reply = Reply(status=304) if is_known else Reply(reply.body, headers={**reply.headers, "ETag": etag})
        self.statuses.append(reply.status)
        return reply

    def _answer(self, request):
        url, credentials = urlsplit(request.path), request.headers.get("Authorization")
        if not request.headers.get("User-Agent"):
            return error(403, "Request forbidden by administrative rules.")
        if credentials != f"Bearer {TOKEN}" and (credentials or request.method != "GET"):
            return error(401, "Bad credentials")
        name, id, collection, number, comments = found.groups() if (found := _PATH.fullmatch(url.path)) else [None] * 5
        by_id = {str(each.id): each for each in self.by_name.values()}
        repo = self.by_name.get(name.lower()) if name else by_id.get(id)
        if repo is None or repo.is_hidden:
            return error(404, "Not Found")
        rest = "".join(f"/{part}" for part in (collection, number) if part) + (comments or "")
        if name and name.lower() != repo.name.lower():
            return self._moved(request, f"/repositories/{repo.id}{rest}")
        query, path = dict(parse_qsl(url.query)), f"/repositories/{repo.id}{rest}"
        if not collection:
            return Reply({"id": repo.id, "full_name": repo.name})
        if not number and collection == "issues":
            return self._page(_issues(repo, query), path, query, repo.shown)
        if not number:
            if (int(query.get("page", 1)) - 1) * self.page_size >= self.most_releases:
                return error(422, f"Only the first {self.most_releases} results are available.")
            listed = list(repo.releases.values())[:: -1 if self.lists_newest_first else 1]
            listed = listed[: None if self.links_past_the_end else self.most_releases]
            return self._page(listed, path, query, repo.shown)
        if collection == "releases":
            release = repo.releases.get(int(number))
            return Reply(repo.shown(release)) if release else error(404, "Not Found")
        return self._issue(request, repo, int(number), comments or "", path, query)

    def _issue(self, request, repo, number, comments, path, query):
        if number in repo.transferred:
            other, new_number = repo.transferred[number]
            moved = self._moved(request, f"/repositories/{other.id}/issues/{new_number}{comments}")
            return error(404, "Not Found") if other.is_hidden else moved
        if number not in repo.issues:
            return error(410, "This issue was deleted") if number in repo.deleted else error(404, "Not Found")
        if not comments:
            return Reply(repo.shown(repo.issues[number]))
        if request.method == "GET":
            listed = [each for each in repo.comments.get(number, []) if each["updated_at"] >= query.get("since", "")]
            return self._page(listed, path, query, dict)
        if not 0 < len(request.json["body"]) <= LONGEST_COMMENT:
            return error(422, "Validation Failed")
        return Reply(repo.comment(number, request.json["body"], "vedette"), 201)

    def _moved(self, request, path):
        location = self.url(path + "".join(request.path.partition("?")[1:]))
        return error(301 if request.method == "GET" else 307, "Moved Permanently", {"Location": location})

    def _page(self, entries, path, query, show):
        """The opaque cursor is an offset, so a list that reorders repeats and skips."""
        if "page" in query and "after" not in query:
            return error(422, "Pagination with the page parameter is not supported for large datasets")
        start = int(base64.b64decode(query["after"])) if "after" in query else 0
        end = start + min(int(query.get("per_page", 30)), self.page_size)
        after = {"after": base64.b64encode(str(end).encode()).decode(), "page": int(query.get("page", 1)) + 1}
        link = {"Link": f'<{self.url(path)}?{urlencode(query | after)}>; rel="next"'} if end < len(entries) else {}
        return Reply([show(entry) for entry in entries[start:end]], headers=link)


def _issues(repo, query):
    def order(issue):
        if query.get("sort") == "updated":
            return issue["updated_at"], repo.edit_order[issue["number"]]
        return issue["created_at"], issue["id"]

    state, since = query.get("state", "open"), query.get("since", "")
    listed = [each for each in repo.issues.values() if state in ("all", each["state"]) and each["updated_at"] >= since]
    return sorted(listed, key=order, reverse=query.get("direction", "desc") == "desc")


def announce(project, *payloads):
    """Signs each event and posts it to the endpoint of the source `things`."""
    with listening(project) as endpoint:
        for payload in payloads:
            endpoint.send(payload)
