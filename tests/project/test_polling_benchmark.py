import json
import random
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

BENCHMARK = Path(__file__).parents[2] / "benchmarks" / "polling.py"


def test_a_replay_gives_every_rule_the_same_budget(tmp_path):
    chance, start = random.Random(0), datetime(2026, 1, 5, tzinfo=UTC)
    rows = [
        f"{page},{(start + timedelta(days=day, hours=chance.uniform(9, 17))).isoformat()}"
        for page in range(20)
        for day in range(200)
        if day == 0 or (day % 7 < 5 and chance.random() < 0.7**page)
    ]
    trace = tmp_path / "made-up.csv"
    trace.write_text("\n".join(["object_id,changed_at", *rows]))
    done = subprocess.run([sys.executable, BENCHMARK, "--json", trace], capture_output=True, check=True)

    (report,) = json.loads(done.stdout)["traces"]
    assert report["name"] == "made-up"
    assert all(abs(rule["share_of_budget"] - 1) <= 0.03 for rule in report["rules"].values())
    assert report["gain_over_best_baseline"] > 1
