"""Sentence embeddings from a small ONNX model on this machine."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vedette.evaluators.judge.model_files import PublishedModel, open_session

Vector = NDArray[np.float32]
EMBEDDINGS = PublishedModel(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    files=("tokenizer.json", "onnx/model_quantized.onnx"),
    megabytes=23,
    folder_variable="VEDETTE_LOCAL_MODEL",
)
_MOST_TOKENS = 256  # what the model was made for


class Embedder:
    def __init__(self) -> None:
        import tokenizers

        tokenizer_file, model_file = EMBEDDINGS.paths()
        tokenizer: Any = tokenizers.Tokenizer.from_file(str(tokenizer_file))
        tokenizer.padding = None
        tokenizer.truncation = tokenizers.Truncation(max_length=_MOST_TOKENS)
        self._tokenizer = tokenizer.compile()
        self._session = open_session(model_file)
        self.embed = functools.lru_cache(maxsize=2048)(self._embed)

    def _embed(self, text: str) -> Vector:
        """A unit vector. Texts go one by one: in a batch, quantisation lets them affect each other."""
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean: Vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return unit(mean)


def unit(vector: Vector) -> Vector:
    return (vector / np.linalg.norm(vector)).astype(np.float32)
