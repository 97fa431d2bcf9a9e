"""Regular expressions that take milliseconds to compile, and that most runs never use."""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, found)
        return found


def lazy_pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """It is compiled at the first use of one of its methods. The functions of `re` do not take it."""
    return cast("re.Pattern[str]", _Lazy(source, flags))
