"""The models that run on this machine. They come from Hugging Face, or from a folder of the user's."""

import logging
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PublishedModel:
    name: str
    revision: str
    files: tuple[str, ...]
    megabytes: int
    folder_variable: str

    def paths(self) -> list[Path]:
        """Of its files, in their order. The first call downloads them."""
        if folder := os.environ.get(self.folder_variable):
            paths = [Path(folder).expanduser() / name for name in self.files]
            if missing := [str(path) for path in paths if not path.is_file()]:
                raise FileNotFoundError(f"{self.folder_variable} is set, but there is no {', '.join(missing)}")
            return paths

        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        from vedette.evaluators.judge.download_progress import DownloadProgress

        cached = [try_to_load_from_cache(self.name, name, revision=self.revision) for name in self.files]
        if all(isinstance(path, str) for path in cached):
            return [Path(str(path)) for path in cached]
        log.info("Downloading the model %s (%d MB, once)", self.name, self.megabytes)
        return [
            Path(hf_hub_download(self.name, name, revision=self.revision, tqdm_class=DownloadProgress))
            for name in self.files
        ]


def open_session(model: Path | bytes) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the judge's threads are the parallelism
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
