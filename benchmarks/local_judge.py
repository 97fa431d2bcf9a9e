"""Measures the local judge's precision and recall. docs/benchmarks.md has the figures and the method.

TASKS_FOLDER holds a folder for each task, with task.json (`condition`, `credit`, `licence`) and
items.jsonl (`id`, `title`, `body`, and `label`, which is true for a match).
"""

import argparse
import itertools
import json
import random
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path

from vedette.config.watches import Examples
from vedette.core.domain import Change, Item
from vedette.evaluators.judge.base import Brief, CannotJudge
from vedette.evaluators.judge.local import LocalJudge

# The judge's thresholds were chosen on these items, so they supply examples and are never measured.
TUNING_ITEMS = 1500
MOST_MEASURED = 2000
EXAMPLE_COUNTS = (0, 3, 10)
# Which examples are drawn matters a good deal, so one draw would mislead.
SEEDS = range(5)
_PROGRESS_EVERY = 250

Labelled = tuple[Item, bool]


@dataclass
class Tally:
    """The verdicts under one brief."""

    found: int = 0
    false_alerts: int = 0
    missed: int = 0
    unjudged: int = 0

    def add(self, verdict: bool | None, label: bool) -> None:
        self.found += verdict is True and label
        self.false_alerts += verdict is True and not label
        self.missed += verdict is False and label
        self.unjudged += verdict is None


@dataclass(frozen=True)
class Score:
    """Precision and recall are over the judged items of all draws together, and None where undefined."""

    examples: int
    precision: float | None
    recall: float | None
    unjudged: int
    draws: list[Tally]


@dataclass(frozen=True)
class Result:
    task: str
    credit: str
    licence: str
    items: int
    matches: int
    scores: list[Score]


def measure(judge: LocalJudge, folder: Path) -> Result:
    task = json.loads((folder / "task.json").read_text(encoding="utf-8"))
    labelled = list(itertools.islice(read_items(folder / "items.jsonl"), TUNING_ITEMS + MOST_MEASURED))
    tuning, measured = labelled[:TUNING_ITEMS], labelled[TUNING_ITEMS:]
    if not measured:
        sys.exit(f"{folder} has no items after the first {TUNING_ITEMS:,}, so there is nothing to measure.")
    trials = [
        (count, Brief(task["condition"], draw_examples(tuning, count, seed)), Tally())
        for count in EXAMPLE_COUNTS
        for seed in (SEEDS if count else [0])
    ]
    # Item by item, so that the judge's cache embeds each text once for all briefs.
    for done, (item, label) in enumerate(measured, start=1):
        for _, brief, tally in trials:
            tally.add(decide(judge, brief, item), label)
        if done % _PROGRESS_EVERY == 0 or done == len(measured):
            print(f"{folder.name}: {done:,} of {len(measured):,}", file=sys.stderr)
    scores = [score(count, [tally for each, _, tally in trials if each == count]) for count in EXAMPLE_COUNTS]
    matches = sum(label for _, label in measured)
    return Result(folder.name, task["credit"], task["licence"], len(measured), matches, scores)


def read_items(path: Path) -> Iterator[Labelled]:
    with path.open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            yield Item(row["id"], row["title"], row["body"]), row["label"]


def draw_examples(pool: Sequence[Labelled], count: int, seed: int) -> Examples:
    chance = random.Random(seed)

    def draw(wanted: bool) -> list[str]:
        return chance.sample([f"{item.title}\n{item.body}" for item, label in pool if label == wanted], count)

    return Examples(match=draw(True), ignore=draw(False))


def decide(judge: LocalJudge, brief: Brief, item: Item) -> bool | None:
    """As in the product, an item matches if any part does. None if it is left unjudged."""
    try:
        questions = judge.questions(brief, Change("created", item))
    except CannotJudge:
        return None
    for messages in questions.parts:
        answer = judge.ask(messages, datetime.now(UTC))
        if answer.verdict is None:
            sys.exit(answer.error)
        if answer.verdict.should_notify:
            return True
    return False


def score(examples: int, draws: list[Tally]) -> Score:
    found = sum(draw.found for draw in draws)
    alerts = found + sum(draw.false_alerts for draw in draws)
    matches = found + sum(draw.missed for draw in draws)
    precision, recall = (found / total if total else None for total in (alerts, matches))
    return Score(examples, precision, recall, draws[0].unjudged, draws)


def table(results: Sequence[Result]) -> Iterator[str]:
    columns = [f"{count} + {count} examples" if count else "Condition alone" for count in EXAMPLE_COUNTS]
    rows = [["Task", "Items", "Matches (chance)", "Unjudged", *columns], ["---"] * (4 + len(columns))]
    for result in results:
        share = f"{result.matches:,} ({result.matches / result.items:.2f})"
        figures = [f"{_figure(each.precision)} / {_figure(each.recall)}" for each in result.scores]
        rows.append([result.task, f"{result.items:,}", share, f"{result.scores[0].unjudged:,}", *figures])
    yield "Precision / recall"
    yield from (f"| {' | '.join(row)} |" for row in rows)
    yield from (f"{result.task}: {result.credit}. Licence: {result.licence}" for result in results)


def _figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", metavar="TASKS_FOLDER", type=Path)
    parser.add_argument("--json", action="store_true", help="print JSON, with the counts of each draw")
    arguments = parser.parse_args()
    folders = sorted(path.parent for path in arguments.tasks.glob("*/task.json"))
    if not folders:
        parser.error(f"no folder in {arguments.tasks} holds a task.json")

    judge = LocalJudge()
    results = [measure(judge, folder) for folder in folders]
    print(f"Took {time.process_time():.0f} CPU seconds", file=sys.stderr)
    print(json.dumps([asdict(each) for each in results], indent=2) if arguments.json else "\n".join(table(results)))


if __name__ == "__main__":
    main()
