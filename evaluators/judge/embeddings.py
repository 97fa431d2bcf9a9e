"""Sentence embeddings from a small ONNX model on this machine."""

import functools
import logging
import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

log = logging.getLogger(__name__)
Vector = NDArray[np.float32]
MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FOLDER_VARIABLE = "VEDETTE_LOCAL_MODEL"
_MOST_TOKENS = 256  # what the model was made for


class Embedder:
    def __init__(self) -> None:
        import onnxruntime
        import tokenizers

        onnxruntime.disable_telemetry_events()
        tokenizer: Any = tokenizers.Tokenizer.from_file(_model_file("tokenizer.json"))
        tokenizer.padding = None
        tokenizer.truncation = tokenizers.Truncation(max_length=_MOST_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the judge's lanes are the parallelism
        model = _model_file("onnx/model_quantized.onnx")
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self.embed = functools.lru_cache(maxsize=2048)(self._embed)

    def _embed(self, text: str) -> Vector:
        """A unit vector. Texts go one by one: in a batch, quantisation lets them affect each other."""
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean: Vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return unit(mean)


def unit(vector: Vector) -> Vector:
    return (vector / np.linalg.norm(vector)).astype(np.float32)


def _model_file(name: str) -> str:
    if folder := os.environ.get(FOLDER_VARIABLE):
        return str(Path(folder) / name)

    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(MODEL, name, revision=REVISION), str):
        return cached
    log.info("Downloading %s of the local judge's model, %s (23 MB in all, once)", name, MODEL)
    return hf_hub_download(MODEL, name, revision=REVISION)
