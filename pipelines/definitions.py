"""The code location of `workspace.yaml` and `vedette up`."""

import gc
import os
from pathlib import Path

import dagster as dg

from vedette.assets.keys import DEFAULT_NAMES
from vedette.config.load import CONFIG_VARIABLE, DEFAULT_PATH
from vedette.pipelines.build import definitions_of

gc.set_threshold(50_000)  # each run is a new process, which would spend a fifth of its time on finding no garbage

defs = dg.Definitions.merge(
    definitions_of(Path(os.environ.get(CONFIG_VARIABLE, DEFAULT_PATH)), DEFAULT_NAMES, is_alone=True),
    dg.Definitions(executor=dg.in_process_executor),
)
