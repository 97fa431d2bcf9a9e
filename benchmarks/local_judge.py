"""Measures the local judge through `vedette run`. docs/benchmarks.md has the figures and the method.

TASKS_FOLDER holds a folder for each task, with task.json (`condition`, `credit`, `licence`) and
items.jsonl (`id`, `title`, `body`, and `label`, which is true for a match).
"""

import argparse
import csv
import json
import random
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import mean

from timing import cost_of, progress

from vedette.core.domain import Item

# The judge's constants were chosen on these items, so they supply examples and labels and are never measured.
TUNING_ITEMS = 1500
COLUMNS = {
    "alone": "Condition alone",
    "examples": "3 + 3 examples",
    "even": "15 + 15 labels",
    "any": "30 random labels",
}

Labelled = tuple[Item, bool]


@dataclass(frozen=True)
class Score:
    """Weighted back to the task's own share of matches."""

    precision: float
    recall: float
    f1: float
    kept: float  # of the matches, by alerts and unsure together
    unsure: float  # of the items


@dataclass(frozen=True)
class Result:
    task: str
    credit: str
    licence: str
    share_of_matches: float
    items: int
    cpu_seconds: float
    peak_mb: float
    scores: dict[str, Score]


def read_items(path: Path) -> Iterator[Labelled]:
    with path.open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            yield Item(row["id"], row["title"], row["body"]), row["label"]


def draw(chance: random.Random, pool: Sequence[Labelled], matches: int, others: int) -> list[Labelled]:
    sides = [([each for each in pool if each[1] == side], count) for side, count in ((True, matches), (False, others))]
    return [each for side, count in sides for each in chance.sample(side, min(count, len(side)))]


def measure(task_folder: Path, matches: int, others: int, seed: int) -> Result:
    task = json.loads((task_folder / "task.json").read_text(encoding="utf-8"))
    labelled, chance = list(read_items(task_folder / "items.jsonl")), random.Random(seed)
    tuning, sample = labelled[:TUNING_ITEMS], draw(chance, labelled[TUNING_ITEMS:], matches, others)
    if len({label for _, label in sample}) < 2:
        sys.exit(f"{task_folder} needs matches and others after its first {TUNING_ITEMS:,} items.")
    labels = {"even": draw(chance, tuning, 15, 15), "any": chance.sample(tuning, 30)}
    examples = [f"{item.title}\n{item.body}".strip() for item, _ in draw(chance, tuning, 3, 3)]
    watches = {name: {"source": "items", "condition": task["condition"]} for name in COLUMNS}
    watches["examples"]["examples"] = {"match": examples[:3], "ignore": examples[3:]}
    source = {"type": "files", "path": "items.jsonl", "key": "id", "hold_above": "never"}
    share = mean(label for _, label in labelled)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def vedette(*arguments):
            return cost_of("-m", "vedette", *arguments, cwd=folder)

        def run(items):
            rows = {item.id: {"id": item.id, "title": item.title, "body": item.body} for item, _ in items}
            (folder / "items.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows.values()))
            return vedette("run", "--no-marts", "--force")

        config = json.dumps({"sources": {"items": source}, "watches": watches}, ensure_ascii=False)
        (folder / "vedette.yaml").write_text(config, encoding="utf-8")
        run(known := labels["even"] + labels["any"])  # the silent baseline
        with (folder / "labels.csv").open("w", newline="") as file:
            rows = [(watch, item.id, label) for watch, marked in labels.items() for item, label in marked]
            csv.writer(file).writerows([("watch", "id", "match"), *rows])
        vedette("feedback", "--import", "labels.csv")
        cost = run(known + sample)
        alerts, unsure = (json.loads(vedette("alerts", "--json", *more).output) for more in ([], ["--unsure"]))

    def ids(listed, watch):
        return {each["object"]["id"] for each in listed if each["watch"] == watch}

    scores = {watch: score(sample, share, ids(alerts, watch), ids(unsure, watch)) for watch in COLUMNS}
    about = (task_folder.name, task["credit"], task["licence"])
    return Result(*about, share, len(sample), cost.cpu_seconds, cost.peak_mb, scores)


def score(sample: Sequence[Labelled], share: float, alerts: set[str], unsure: set[str]) -> Score:
    def rate(ids: set[str], side: bool) -> float:
        return mean(item.id in ids for item, label in sample if label == side)

    def of_all(ids: set[str]) -> float:
        return share * rate(ids, True) + (1 - share) * rate(ids, False)

    recall = rate(alerts, True)
    precision = share * recall / (of_all(alerts) or 1)
    f1 = 2 * share * recall / (share + of_all(alerts))
    return Score(precision, recall, f1, rate(alerts | unsure, True), of_all(unsure))


def table(results: Sequence[Result]) -> Iterator[str]:
    def figures(scores: dict[str, Score]) -> list[float]:
        alone = scores["alone"]
        return [alone.precision, alone.recall, alone.kept, alone.unsure, *(scores[name].f1 for name in COLUMNS)]

    rows = {each.task: figures(each.scores) for each in results}
    rows["Mean"] = [mean(column) for column in zip(*rows.values(), strict=True)]
    headings = ["Task", "Precision", "Recall", "Kept", "Unsure", *(f"F1: {name}" for name in COLUMNS.values())]
    yield f"| {' | '.join(headings)} |\n{'| --- ' * len(headings)}|"
    yield from (f"| {task} | {' | '.join(f'{each:.2f}' for each in row)} |" for task, row in rows.items())
    for each in results:
        yield f"{each.task}: {each.items} items, {each.cpu_seconds:.0f} CPU s, {each.peak_mb:,.0f} MB at the peak"
    yield from (f"{each.task}: {each.credit}. Licence: {each.licence}" for each in results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", metavar="TASKS_FOLDER", type=Path, nargs="+", help="or the folders of single tasks")
    parser.add_argument("--matches", type=int, default=50, help="sampled from each task")
    parser.add_argument("--others", type=int, default=250, help="sampled from each task")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    folders = [file.parent for path in arguments.tasks for file in sorted(path.glob("**/task.json"))]
    if not folders:
        parser.error("no folder holds a task.json")

    results = []
    for folder in folders:
        results.append(measure(folder, arguments.matches, arguments.others, arguments.seed))
        progress(f"{folder.name}: F1 {', '.join(f'{each.f1:.2f}' for each in results[-1].scores.values())}")
    print(json.dumps([asdict(each) for each in results], indent=2) if arguments.json else "\n".join(table(results)))


if __name__ == "__main__":
    main()
