"""Addresses with credentials, which a loopback server answers as a proxy so that they hold no port.

Run with the released code, as `record.py` is, this writes `v0001/addresses.sql`.
"""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.feeds import entry, rss
from tests.support.server import Reply, Server
from tests.support.workspace import Workspace

DUMP = Path(__file__).parent / "v0001/addresses.sql"
SITE = "http://shop.test"
FIRST_TOKEN = "Pl4ntfirst9z8y7x6w"


def configure(project, token, **more):
    """The variable T must hold the token `token` + `v`."""
    project.write("list.csv", f"url\n{SITE}/feed?token={token}r\n")
    sources = {"row": {"type": "feed", "urls_from": "list.csv"}}
    for kind in ("feed", "page", "list", "object"):
        own = f"{token}{kind}"
        queries = {"token": f"token={own}t", "pass": f"pass={own}p", "jwt": f"jwt={own * 15}", "var": "token=${T}"}
        for name, query in queries.items():
            address = f"{SITE}/{kind}?{query}"
            page = {"type": "page", "urls": address}
            sources[f"{kind}_{name}"] = {
                "feed": {"type": "feed", "urls": f"{address}&lang=en"},
                "page": page,
                "list": page | {"items": "li"},
                "object": {"type": "rest", "objects": address},
            }[kind]
    sources |= {
        "pair": {"type": "feed", "urls": [f"{SITE}/feed?token={token}{end}" for end in "ab"]},
        "rest_url": {"type": "rest", "url": f"{SITE}/rest?api_key={token}u"},
        "rest_params": {"type": "rest", "url": f"{SITE}/rest", "params": {"api_key": f"{token}q"}},
        "renumbered": {"type": "feed", "urls": f"{SITE}/renumbered"},
        "ahead": {"type": "feed", "urls": f"{SITE}/ahead"},
    }
    project.configure(sources=sources | more, watches={name: {"source": name} for name in sources})


def serve(site, newest, guid):
    def links(request):
        return {n: f"{SITE}/read/{n}?{request.path.partition('?')[2]}" for n in range(newest, 0, -1)}

    def feed(request):
        return rss(*(entry(link=link, title=f"No. {n}") for n, link in links(request).items()))

    def ahead(request):
        fresh = Reply(feed(request), headers={"Last-Modified": "Fri, 01 Jan 2100 00:00:00 GMT"})
        return Reply(status=304) if request.headers["If-Modified-Since"] else fresh

    def post(n):
        return entry(f"{guid}{n}", f"{SITE}/{guid}/{n}", f"No. {n}", pubDate=f"{n} Jul 2026 12:00:00 CEST")

    routes = {
        "/feed": feed,
        "/ahead": ahead,
        "/renumbered": rss(*map(post, range(newest, 0, -1))),
        "/page": f"<p>Version {newest}</p>",
        "/list": lambda got: "".join(f'<li><a href="{link}">No. {n}</a>' for n, link in links(got).items()),
        "/rest": lambda got: [{"id": n, "url": link} for n, link in links(got).items()],
        "/object": lambda got: {"version": newest, "self": links(got)[1]},
    }
    site.routes = {SITE + path: answer for path, answer in routes.items()}


if __name__ == "__main__":
    with Server() as server, tempfile.TemporaryDirectory() as folder:
        os.environ |= {"http_proxy": server.url(), "no_proxy": "", "T": f"{FIRST_TOKEN}v"}
        workspace = Workspace(Path(folder))
        serve(server, 3, "old")
        for removed in ({"removed": {"type": "feed", "urls": f"{SITE}/feed?code={FIRST_TOKEN}x"}}, {}):
            configure(workspace, FIRST_TOKEN, **removed)
            workspace.run()
        with closing(sqlite3.connect(workspace.folder / ".vedette/vedette.db")) as database:
            DUMP.write_text("\n".join(database.iterdump()) + "\n", "utf-8")
