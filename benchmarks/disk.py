"""What a table's baseline and a page's changes take on disk. docs/benchmarks.md has the method."""

import argparse
import json
import random
import re
from datetime import date, timedelta
from html import escape
from pydoc_data.topics import topics

from fleet.projects import new_project, parse_with_databases
from timing import progress

from tests.support.model_server import ModelServer
from tests.support.server import Reply, Server

_PAGE_BYTES, _ROW_BYTES = 50_000, 80
_PROSE = " ".join(topics[name] for name in sorted(topics))  # Python's own manual: real text, which compresses as such
_WORDS = sorted(set(re.findall(r"\b[a-z]{3,9}\b", _PROSE)))
_TABLES = (
    "SELECT CAST(sum(pg_total_relation_size(oid)) AS bigint) FROM pg_class "
    "WHERE relkind = 'r' AND relnamespace = CAST('vedette' AS regnamespace)"
)


def used_bytes(project):
    folder = sum(path.stat().st_size for path in (project.folder / ".vedette").rglob("*") if path.is_file())
    return folder + (project.column(_TABLES)[0] if project.database else 0)


def orders(count):
    """Each cell is drawn at random, so the file compresses less than most."""
    chance = random.Random(0)
    yield "id,title,customer,status,amount,quantity,ordered_on\n"
    for number in range(count):
        day = date(2024, 1, 1) + timedelta(days=chance.randrange(1000))
        customer, status = "-".join(chance.choices(_WORDS, k=2)), chance.choice(["open", "paid", "shipped", "returned"])
        rest = f"{customer},{status},{chance.randrange(100_000) / 100:.2f},{chance.randint(1, 40)},{day}\n"
        title = " ".join(chance.choices(_WORDS, k=12)).capitalize()[: _ROW_BYTES - len(rest) - 10]
        yield f"A{number:07},{title},{rest}"


def table(database, rows):
    with new_project(database) as project:
        size = project.write("orders.csv", "".join(orders(rows))).stat().st_size
        project.watch({"type": "files", "path": "orders.csv"})
        project.run()
        assert project.count("objects") == rows
        used = used_bytes(project)
        project.vedette("run")
        return {"times_the_file": round(used / size, 2), "with_marts": round(used_bytes(project) / size, 2)}


def page(database, changes):
    """Each change is judged, and sent to one destination."""
    chance, lines = random.Random(0), []
    sentences = list(dict.fromkeys(re.findall(r"[A-Z][a-z][\w ,;()-]{60,200}\.", " ".join(_PROSE.split()))))
    while sum(map(len, lines)) < _PAGE_BYTES:
        lines.append(f"<p>{escape(sentences.pop(0))}</p>\n")
    with new_project(database) as project, Server() as site, ModelServer() as model, Server(default_status=200) as hook:
        site.routes["/"] = lambda _: Reply("".join(lines), headers={"Content-Type": "text/html"})
        project.watch({"type": "page", "urls": [site.url("/")]}, hook, model)
        project.run()
        before = used_bytes(project)
        for _ in range(changes):
            lines[chance.randrange(len(lines))] = f"<p>OUTAGE: {escape(sentences.pop())}</p>\n"
            project.wait(hours=1)
            project.sync()
        assert len(hook.posted) == len(model.posted) == changes
        return {"kb_for_a_change": round((used_bytes(project) - before) / changes / 1000, 1)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=300_000)
    parser.add_argument("--changes", type=int, default=100)
    arguments, report = parse_with_databases(parser), {}
    for database in arguments.database:
        progress(f"Measuring on {database}")
        report[database] = {"csv": table(database, arguments.rows), "page": page(database, arguments.changes)}
    print(json.dumps(report) if arguments.json else "\n".join(f"{name}: {each}" for name, each in report.items()))


if __name__ == "__main__":
    main()
