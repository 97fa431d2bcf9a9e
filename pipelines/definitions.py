"""The code location of `workspace.yaml` and `vedette up`."""

import gc
import os

import dagster as dg

from vedette.config.load import CONFIG_VARIABLE, DEFAULT_PATH
from vedette.pipelines import build_definitions

gc.set_threshold(50_000)  # each run is a new process, which would spend a fifth of its time on finding no garbage

defs = dg.Definitions.merge(
    build_definitions(os.environ.get(CONFIG_VARIABLE, DEFAULT_PATH)), dg.Definitions(executor=dg.in_process_executor)
)
