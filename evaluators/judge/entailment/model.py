"""Runs a DeBERTa classifier that was trained on natural language inference."""

import functools
from typing import Any

import numpy as np
import tokenizers
from safetensors import safe_open

from vedette.evaluators.judge.entailment.graph import Architecture, build_graph, position_inputs
from vedette.evaluators.judge.model_files import PublishedModel, open_session


class Entailment:
    def __init__(self, model: PublishedModel) -> None:
        config_file, tokenizer_file, weights_file = model.paths()
        self._shape = Architecture.model_validate_json(config_file.read_bytes())
        with safe_open(weights_file, "numpy") as weights:
            graph = build_graph(self._shape, lambda name: weights.get_tensor(name).astype(np.float32))
        self._session = open_session(graph)
        # Over half of the weights. They stay in the file, since a text needs only a few rows.
        unread: Any = safe_open(weights_file, "numpy")
        self._words = unread.get_slice("deberta.embeddings.word_embeddings.weight")
        tokenizer: Any = tokenizers.Tokenizer.from_file(str(tokenizer_file))
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self.log_odds = functools.lru_cache(maxsize=4096)(self._log_odds)

    def _log_odds(self, text: str, statement: str) -> float:
        """That the text bears out the statement. One with more tokens than the model takes is read in stretches."""
        (start, *words, end), (_, *claim, _) = (
            self._tokenizer.encode(each, encode_special_tokens=True).ids for each in (text, statement)
        )
        most = self._shape.max_position_embeddings
        claim = [end, *claim[: most // 2], end]
        room = most - len(claim) - 1
        return max(self._run([start, *words[at : at + room], *claim]) for at in range(0, len(words) or 1, room))

    def _run(self, tokens: list[int]) -> float:
        words = np.array([self._words[token] for token in tokens], np.float32)
        [[logits]] = self._session.run(None, {"words": words, **position_inputs(self._shape, len(tokens))})
        entailed = self._shape.label2id["entailment"]
        return float(logits[entailed] - np.logaddexp.reduce(np.delete(logits, entailed)))
