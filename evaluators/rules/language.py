"""The CEL library, without its own command line, which would add a fifth to the time of every start."""

import sys
from types import ModuleType

sys.modules.setdefault("cel.cli", ModuleType("cel.cli"))

import cel  # noqa: E402
from cel.stdlib import STDLIB_FUNCTIONS  # noqa: E402

__all__ = ["STDLIB_FUNCTIONS", "cel"]
