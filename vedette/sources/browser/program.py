"""Finds the browser and the extra that drives it. Neither is ever downloaded."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path

from vedette.sources.base import SourceError

_NAMES = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge"),
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find_browser(setting: str | None) -> str:
    if not (find_spec("playwright") and find_spec("psutil")):
        raise SourceError(
            "`render: true` needs Vedette's `browser` extra. In Vedette's folder, run `pip install '.[browser]'`."
        )
    if named := setting or os.environ.get("VEDETTE_BROWSER"):
        if found := shutil.which(Path(named).expanduser()):
            return found
        raise SourceError(
            f"There is no browser at `{named}`. Correct {'`browser:`' if setting else 'VEDETTE_BROWSER'}, "
            "or install Chromium, such as with `sudo apt install chromium`."
        )
    if found := next(filter(None, map(shutil.which, _NAMES)), None):
        return found
    raise SourceError(
        "`render: true` needs Chromium or Chrome, and neither is on PATH. Install one, such as with "
        "`sudo apt install chromium`, or give its path in `browser:` or VEDETTE_BROWSER."
    )
