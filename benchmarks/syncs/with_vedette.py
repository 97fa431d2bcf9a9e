"""One `vedette run`. Prints the seconds it took, and what the database then holds."""

import contextlib
import json
import sys
import time
from pathlib import Path

import vedette.engine.runner  # Imports are left out of the time, for both tools.
import vedette.health.problems
import vedette.sources.files.source  # noqa: F401
from tests.support.workspace import Workspace
from vedette.cli import main

started = time.perf_counter()
with contextlib.redirect_stdout(sys.stderr), contextlib.suppress(SystemExit):
    main(["run", "--force", "--no-marts"])
seconds = time.perf_counter() - started

project = Workspace(Path.cwd())
matched = "SELECT external_id FROM evaluations e JOIN objects o ON o.id = e.object_id"
changed = sorted(project.column(matched))
print(json.dumps({"seconds": seconds, "versions": project.count("object_versions"), "changed": changed}))
