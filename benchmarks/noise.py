"""Replays histories of real pages through the real poll, beside urlwatch. docs/benchmarks.md has the method."""

import argparse
import json
import re
from collections import Counter
from datetime import datetime, timedelta
from pathlib import Path

import peers
from fleet.projects import new_project
from timing import cost_of, progress

from tests.support.server import Reply, Server

_URLWATCH = "from urlwatch.cli import main; main()"
# A stub's target was not recorded, and must not be fetched from the real site.
_META = re.compile(rb"""<meta\b(?:"[^"]*"|'[^']*'|[^>])*+>""", re.IGNORECASE)
_REFRESH = re.compile(rb"""http-equiv\s*=\s*["']?refresh""", re.IGNORECASE)
_TO_NOWHERE = b'<meta http-equiv="refresh" content="0; url=/not-recorded">'


def without_redirect(document):
    return _META.sub(lambda tag: _TO_NOWHERE if _REFRESH.search(tag[0]) else tag[0], document)


class Vedette:
    def __init__(self, project, urls):
        self._project, self._told = project, Counter()
        project.watch({"type": "page", "urls": urls})

    def poll(self, seen_at):
        self._project.set_time(seen_at)
        self._project.sync(exits=None)  # a failed poll is no alert
        alerts = self._project.json("alerts", exits=None)
        before, self._told = self._told, Counter(alert["object"]["id"] for alert in alerts)
        return set(self._told - before)


class Urlwatch:
    def __init__(self, project, urls):
        self._folder = project.folder
        project.write("jobs.yaml", "\n---\n".join(json.dumps({"url": url}) for url in urls))
        # Its report need not hold the diffs of whole pages.
        project.write("urlwatch.yaml", json.dumps({"report": {"text": {"minimal": True}}}))

    def poll(self, seen_at):
        files = ["--urls", "jobs.yaml", "--config", "urlwatch.yaml", "--cache", "cache.db", "--hooks", "none.py"]
        home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), str(self._folder))
        cost = cost_of("-c", _URLWATCH, *files, cwd=self._folder, peer=peers.install("urlwatch==2.29"), env=home)
        return set(re.findall(r"^CHANGED: (\S+)", cost.output, re.MULTILINE))


def replay(folder, histories, tools):
    """By tool and page, the numbers of the steps that alerted. After its last step, a page is polled once more."""
    alerted = {name: {page: set() for page in histories} for name in tools}
    with Server() as server, new_project("sqlite") as project:
        pages = {server.url(f"/{number}"): page for number, page in enumerate(histories)}
        running = {name: tool(project, list(pages)) for name, tool in tools.items()}
        times = sorted(step["seen_at"] for step in max(histories.values(), key=len))
        times.append((datetime.fromisoformat(times[-1]) + timedelta(hours=12)).isoformat())
        for number, seen_at in enumerate(times):
            for place, steps in enumerate(histories.values()):
                document = without_redirect((folder / steps[min(number, len(steps) - 1)]["file"]).read_bytes())
                server.routes[f"/{place}"] = Reply(document, headers={"Content-Type": "text/html; charset=utf-8"})
            for name, tool in running.items():
                for url in tool.poll(seen_at):
                    alerted[name][pages[url]].add(number)
            progress(f"step {number + 1} of {len(times)}")
    return alerted


def score(histories, alerted):
    """An alert that follows a silent `changed` step is that step's."""
    counts, false, missed = Counter(), [], []
    for page, steps in histories.items():
        told = alerted[page]
        late = {at + 1 for at, step in enumerate(steps) if step["label"] == "changed" and at not in told}
        for at, step in enumerate(steps):
            counts[step["label"]] += 1
            if step["label"] == "same" and at in told - late:
                false.append(step["file"])
            if step["label"] == "changed" and not told & {at, at + 1}:
                missed.append(step["file"])
    return {"same": counts["same"], "false_alerts": false, "changed": counts["changed"], "missed": missed}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the unpacked histories, with their index.json")
    parser.add_argument("--json", action="store_true", help="with the file of each false alert and each miss")
    parser.add_argument("--held-out", nargs="+", default=[], metavar="PREFIX", help="pages to score apart, by name")
    parser.add_argument("--skip", nargs="+", default=[], metavar="PREFIX", help="pages to leave out")
    parser.add_argument("--no-peer", action="store_true")
    arguments = parser.parse_args()
    index = json.loads((arguments.folder / "index.json").read_text())
    histories = {page: steps for page, steps in index.items() if not page.startswith(tuple(arguments.skip))}
    held_out = {page: steps for page, steps in histories.items() if page.startswith(tuple(arguments.held_out))}
    parts = {"all": histories}
    if held_out:
        parts |= {"held out": held_out, "the rest": {k: v for k, v in histories.items() if k not in held_out}}
    tools = {"vedette": Vedette} if arguments.no_peer else {"vedette": Vedette, "urlwatch": Urlwatch}
    alerted = replay(arguments.folder, histories, tools)
    scores = {part: {tool: score(pages, alerted[tool]) for tool in tools} for part, pages in parts.items()}
    if arguments.json:
        print(json.dumps(scores))
        return
    for part, by_tool in scores.items():
        for tool, each in by_tool.items():
            false, same, changed = len(each["false_alerts"]), each["same"], each["changed"]
            print(
                f"{part}, {tool}: {false} of {same:,} same steps alert ({false / max(same, 1):.1%}), "
                f"and {changed - len(each['missed'])} of {changed} changed steps"
            )


if __name__ == "__main__":
    main()
