from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest.mock import patch

from vedette.config.load import load_config
from vedette.engine.runner import run_pass
from vedette.engine.startup import open_project


@contextmanager
def passing(project, *gates):
    """A pass in the background, with connections of its own. The gates open at the end."""
    with (
        patch("vedette.engine.runner._HEAD_START_SECONDS", 0.5),
        open_project(load_config(project.path), project.now) as opened,
        ThreadPoolExecutor() as pool,
    ):
        running = pool.submit(run_pass, opened)
        try:
            yield
        finally:
            for gate in gates:
                gate.opened.set()
        running.result()
