"""DeBERTa-v3's classifier as an ONNX graph, made from its published weights, so that nobody needs PyTorch."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from pydantic import BaseModel

Weights = Callable[[str], NDArray[np.float32]]
_RUNTIME_OPERATORS = "com.microsoft"
_BLOCK = 128


class Architecture(BaseModel):
    """What is needed of the model's config.json."""

    hidden_size: int
    num_attention_heads: int
    num_hidden_layers: int
    layer_norm_eps: float
    max_position_embeddings: int
    position_buckets: int
    label2id: dict[str, int]


def position_inputs(shape: Architecture, length: int) -> dict[str, NDArray[np.int64]]:
    """The buckets of distance that occur among so many tokens, and which of them each pair is in."""
    distance = np.subtract.outer(np.arange(length), np.arange(length))
    exact = shape.position_buckets // 2  # beyond it, buckets widen
    far = np.log(np.maximum(abs(distance), exact) / exact) / math.log((shape.max_position_embeddings - 1) / exact)
    bucket = np.where(abs(distance) <= exact, distance, np.sign(distance) * (np.ceil(far * (exact - 1)) + exact))
    rows = bucket.astype(np.int64) + shape.position_buckets
    pairs = np.tile(rows - rows.min(), (shape.num_attention_heads, 1, 1))
    return {"start": np.array([rows.min()]), "end": np.array([rows.max() + 1]), "pairs": pairs}


def build_graph(shape: Architecture, weights: Weights) -> bytes:
    """From the word embeddings of one text, and `position_inputs`, to its logits."""
    graph = _Graph(shape, weights)
    hidden = graph.normalised("words", "deberta.embeddings")
    for layer in range(shape.num_hidden_layers):
        hidden = graph.layer(hidden, f"deberta.encoder.layer.{layer}", is_last=layer == shape.num_hidden_layers - 1)
    pooled = graph.add("Gelu", graph.linear(hidden, "pooler.dense"))
    return graph.serialised(graph.linear(pooled, "classifier"))


class _Graph:
    def __init__(self, shape: Architecture, weights: Weights) -> None:
        self._shape, self._weights = shape, weights
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._heads = (-1, shape.num_attention_heads, shape.hidden_size // shape.num_attention_heads)
        self._reversed_pairs = self.add("Transpose", "pairs", perm=[0, 2, 1])
        distances = weights("deberta.encoder.rel_embeddings.weight")
        distances = distances - distances.mean(axis=1, keepdims=True)
        distances /= np.sqrt(distances.var(axis=1, keepdims=True) + shape.layer_norm_eps)
        scale, bias = self._parameters("deberta.encoder.LayerNorm")
        self._distances = distances * scale + bias

    def add(self, operator: str, *inputs: str | NDArray[Any] | list[int], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(np.asarray(each)) for each in inputs]
        self._nodes.append(helper.make_node(operator, names, [f"value{len(self._nodes)}"], **attributes))
        return str(self._nodes[-1].output[0])

    def layer(self, hidden: str, name: str, *, is_last: bool) -> str:
        attended = self._attention(hidden, f"{name}.attention.self")
        if is_last:  # the classifier reads the first token alone
            hidden, attended = (self.add("Slice", each, [0], [1], [0]) for each in (hidden, attended))
        hidden = self._residual(hidden, attended, f"{name}.attention.output")
        expanded = self.add("Gelu", self._quantised(hidden, f"{name}.intermediate.dense"))
        return self._residual(hidden, expanded, f"{name}.output")

    def normalised(self, value: str, name: str) -> str:
        parameters = self._parameters(f"{name}.LayerNorm")
        return self.add("LayerNormalization", value, *parameters, epsilon=self._shape.layer_norm_eps)

    def linear(self, value: str, name: str) -> str:
        return self.add("Gemm", value, *self._parameters(name), transB=1)

    def serialised(self, output: str) -> bytes:
        kinds = {"words": TensorProto.FLOAT} | dict.fromkeys(("start", "end", "pairs"), TensorProto.INT64)
        graph = helper.make_graph(
            self._nodes,
            "deberta",
            [helper.make_tensor_value_info(name, kind, None) for name, kind in kinds.items()],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)],
            self._constants,
        )
        operators = [helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME_OPERATORS, 1)]
        return bytes(helper.make_model(graph, opset_imports=operators, ir_version=9).SerializeToString())

    def _attention(self, hidden: str, name: str) -> str:
        """A pair's score is the sum of three: word to word, word to distance, and distance to word."""
        query, key, value = (
            self.add("Transpose", self.add("Reshape", self._quantised(hidden, each), list(self._heads)), perm=[1, 0, 2])
            for each in (f"{name}.query_proj", f"{name}.key_proj", f"{name}.value_proj")
        )
        words = self.add("MatMul", query, self.add("Transpose", key, perm=[0, 2, 1]))
        ahead = self._by_distance(query, f"{name}.key_proj", "pairs")
        back = self.add("Transpose", self._by_distance(key, f"{name}.query_proj", self._reversed_pairs), perm=[0, 2, 1])
        scores = self.add("Div", self.add("Sum", words, ahead, back), np.sqrt(np.float32(3 * self._heads[2])))
        mixed = self.add("MatMul", self.add("Softmax", scores), value)
        return self.add("Reshape", self.add("Transpose", mixed, perm=[1, 0, 2]), [-1, self._shape.hidden_size])

    def _by_distance(self, tokens: str, projection: str, pairs: str) -> str:
        weight, bias = self._parameters(projection)
        projected = (self._distances @ weight.T + bias).reshape(self._heads).transpose(1, 2, 0)
        scores = self.add("MatMul", tokens, self.add("Slice", projected, "start", "end", [2]))
        return self.add("GatherElements", scores, pairs, axis=2)

    def _residual(self, before: str, value: str, name: str) -> str:
        return self.normalised(self.add("Add", before, self._quantised(value, f"{name}.dense")), name)

    def _quantised(self, value: str, name: str) -> str:
        """In 8 bits, with a scale for each block. One scale for all would lose the rest to a few huge activations."""
        weight, bias = self._parameters(name)
        outputs, inputs = weight.shape
        blocks = weight.reshape(outputs, -1, _BLOCK)
        scales = np.maximum(abs(blocks).max(axis=2, keepdims=True), 1e-12) / 127
        rounded = (blocks / scales + 128.5).astype(np.uint8)
        layout = {"K": inputs, "N": outputs, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
        product = self.add("MatMulNBits", value, rounded, scales.ravel(), domain=_RUNTIME_OPERATORS, **layout)
        return self.add("Add", product, bias)

    def _parameters(self, name: str) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return self._weights(f"{name}.weight"), self._weights(f"{name}.bias")

    def _constant(self, value: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(value, f"constant{len(self._constants)}"))
        return str(self._constants[-1].name)
