"""The CEL library."""

import cel
from cel.stdlib import STDLIB_FUNCTIONS

__all__ = ["STDLIB_FUNCTIONS", "cel"]
