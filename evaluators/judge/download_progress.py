"""A download's progress: a bar on a terminal, and elsewhere a line for every 50 MB."""

import logging
from typing import Any

from huggingface_hub.utils.tqdm import tqdm

log = logging.getLogger(__name__)
_MEGABYTE = 10**6
_STEP = 50 * _MEGABYTE


class DownloadProgress(tqdm):
    n: float

    def update(self, n: float | None = 1) -> Any:
        if not self.disable:
            return super().update(n)
        before, self.n = self.n, self.n + (n or 0)
        if self.total and self.n // _STEP > before // _STEP:
            log.info("Downloaded %d of %d MB", self.n // _MEGABYTE, self.total // _MEGABYTE)
        return None
