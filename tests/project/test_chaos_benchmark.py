import json
import subprocess
import sys

from tests.support.needs import CHECKOUT


def test_the_chaos_run_in_small(postgres_url):
    """It starts a server of its own. The fixture only says that this machine has PostgreSQL."""
    sizes = ["--changes=24", "--workers=2", "--kills=3", "--restarts=1", "--overtakes=1", "--one-in=12"]
    benchmark = [sys.executable, CHECKOUT / "benchmarks" / "chaos.py", "--json", *sizes]
    done = subprocess.run(benchmark, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    report = json.loads(done.stdout)
    assert all(report[seen] > 0 for seen in ("matches", "resent_under_the_same_key", "unknown", "writes_refused"))
