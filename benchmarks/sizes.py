"""What large input costs: ten times the usual size of each kind, and input past each limit. All of it is synthetic."""

import argparse
import functools
import gzip
import io
import itertools
import json
import zipfile
from contextlib import ExitStack

from fleet.projects import new_project
from timing import cost_of, progress

from tests.support.dovecot import Account, mail, running_dovecot
from tests.support.feeds import entry, rss
from tests.support.pages import pdf
from tests.support.server import Reply, Server

# Runs each config in turn, so that a small one can pay for the imports. Only the last is measured.
_RUN = """
import json, resource, sys, time
from click.testing import CliRunner
from vedette.cli import main
resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
def peak_mb():  # not ru_maxrss, which starts at that of the parent
    return next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith("VmHWM")) / 1024
for config in sys.argv[1:]:
    started = time.process_time()
    result = CliRunner().invoke(main, ["-c", config, "run", "--no-marts"], catch_exceptions=False)
cost = {"cpu_seconds": round(time.process_time() - started, 2), "peak_mb": round(peak_mb())}
print(json.dumps({**cost, "status": result.exit_code, "output": result.output}))
"""
_MOST_CPU_SECONDS, _MOST_MB = 5, 300
_HTML = {"Content-Type": "text/html"}


class World(ExitStack):
    """Makes projects, each with one input."""

    def __init__(self):
        super().__init__()
        self._site = self.enter_context(Server())
        self._numbers = itertools.count()

    @functools.cached_property
    def _dovecot(self):
        return self.enter_context(running_dovecot())

    def project(self, source, name=None, content=None):
        project = self.enter_context(new_project("sqlite"))
        project.watch(source)
        if name:
            project.write(name, content)
        return project

    def served(self, kind, reply, **settings):
        path = f"/{next(self._numbers)}"
        self._site.routes[path] = reply
        return self.project({"type": kind, "urls": [self._site.url(path)], **settings})

    def saved(self, name, content, **settings):
        return self.project({"type": "files", "path": name, **settings}, name, content)

    def mailed(self, body):
        account = Account(self._dovecot)
        with account.client:
            account.add(mail("A long letter", body))
        return self.project(account.source())

    def configured(self, watches):
        project = self.saved("t.csv", "id,n\n1,0")
        project.configure(watches={f"w{n}": {"source": "things", "where": f"item.n == {n}"} for n in range(watches)})
        return project


def text(number):
    return f"Paragraph {number} has a sentence of the usual length, and says nothing of note. " * 3


# The usual size, what it counts, and a project of any size.
GROWTH = {
    "feed": (100, "entries", lambda w, n: w.served("feed", rss(*(entry(f"e{i}", text=text(i) * 4) for i in range(n))))),
    "page": (1000, "paragraphs", lambda w, n: w.served("page", Reply(_paragraphs(n), headers=_HTML))),
    "mail": (400, "paragraphs", lambda w, n: w.mailed("\n\n".join(map(text, range(n))))),
    "file": (
        5000,
        "rows",
        lambda w, n: w.saved("t.csv", "id,body\n" + "".join(f'{i},"{text(i)}"\n' for i in range(n))),
    ),
    "config": (50, "watches", World.configured),
}
LIMITS = {
    "a response without end": lambda w: w.served("feed", lambda _: Reply(itertools.repeat(b" " * 65536))),
    "500 MB packed with gzip": lambda w: w.served("feed", Reply(_gzip_bomb(), headers={"Content-Encoding": "gzip"})),
    "redirects in a circle": lambda w: w.served("page", lambda got: Reply(status=302, headers={"Location": got.path})),
    "a million nested tags": lambda w: w.served("page", Reply("<div>" * 1_000_000, headers=_HTML)),
    "50,000 entries in a page": lambda w: w.served("page", Reply(_paragraphs(50_000), headers=_HTML), items="p"),
    "a PDF of 3,000 pages": lambda w: w.served("page", pdf(*["A page"] * 3000)),
    "a file over max_size": lambda w: w.saved("t.csv", "id\n" + "1\n" * 10_000_000, max_size="2MB"),
    "a cell of 30 MB": lambda w: w.saved("t.csv", "id,body\n1," + "x" * 30_000_000),
    "a workbook that unpacks to 500 MB": lambda w: w.saved("t.xlsx", _zip_bomb(), max_size="50MB"),
    "JSON nested 100,000 deep": lambda w: w.saved("t.json", '{"a":' * 100_000),
    "a config of 20 MB": lambda w: w.project({}, "vedette.yaml", "# comment\n" * 2_000_000),
    "a list of a million addresses": lambda w: w.project(
        {"type": "page", "urls_from": "t.txt"}, "t.txt", "".join(f"http://127.0.0.1:1/{n}\n" for n in range(10**6))
    ),
}


def _paragraphs(count):
    return "".join(f"<p><b>{number}</b> {text(number)}</p>" for number in range(count))


def _gzip_bomb():
    return gzip.compress(bytes(500_000_000), 1)


def _zip_bomb():
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(500_000_000))
    return packed.getvalue()


def run(*projects):
    return json.loads(cost_of("-c", _RUN, *(project.path for project in projects)).output)


def measure_growth(world):
    for kind, (usual, unit, make) in GROWTH.items():
        costs = [run(make(world, 1), make(world, size)) for size in (usual, usual * 10)]
        for cost in costs:
            assert (cost.pop("status"), "baseline" in cost.pop("output")) == (0, True), f"the {kind} was not mirrored"
        ratios = {f"{what}_ratio": round(costs[1][what] / costs[0][what], 1) for what in costs[0]}
        progress(f"{kind}: {costs}")
        yield kind, {"usual": f"{usual:,} {unit}", "costs": costs, **ratios, "holds": max(ratios.values()) <= 10}


def measure_limits(world):
    for what, make in LIMITS.items():
        cost = run(world.saved("t.csv", "id\n1"), make(world))
        said, is_quick = cost.pop("output"), cost["cpu_seconds"] < _MOST_CPU_SECONDS and cost["peak_mb"] < _MOST_MB
        is_refused = cost.pop("status") != 0 and any(words in said for words in ("limit of", "ore than", "to over"))
        progress(f"{what}: {said.strip().splitlines()[-1]}")
        yield what, {**cost, "holds": is_refused and is_quick}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    with World() as world:
        report = {"growth": dict(measure_growth(world)), "limits": dict(measure_limits(world))}
    figures = {**report["growth"], **report["limits"]}
    print(json.dumps(report) if arguments.json else "\n".join(f"{name}: {each}" for name, each in figures.items()))
    raise SystemExit(not all(each["holds"] for each in figures.values()))


if __name__ == "__main__":
    main()
