"""The transformer, as an ONNX graph with 8-bit weights that is built from the checkpoint when it loads."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

from spell_engine.arrays import Bools, Floats, Ints
from spell_engine.masked.weights import Config, Weights

_LARGEST_WEIGHT = 63  # Seven bits: without VNNI, x86 adds two products in 16 bits, which eight would overflow.
_OUTLIERS = 16
_UNSEEN = np.float32(-1e4)
_RUNTIME = "com.microsoft"


class Encoder:
    def __init__(self, weights: Weights, config: Config) -> None:
        self._weights = weights
        self._positions = weights["position.weight"][config.first_position :]
        if "token_type.weight" in weights:
            self._positions = self._positions + weights["token_type.weight"][0]
        options = onnxruntime.SessionOptions()
        # An input is too short to share out, so it is the caller that runs several at once.
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        onnxruntime.disable_telemetry_events()
        graph = _Graph(weights, config).serialised()
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])

    def states(self, pieces: Sequence[int], positions: Sequence[int], sees: Bools, wanted: Ints) -> Floats:
        """For the `wanted` pieces, what the output vectors are multiplied by. `sees[i, j]` lets i attend to j."""
        inputs = {
            "vectors": self._weights.rows("word.weight", pieces) + self._positions[list(positions)],
            "unseen": ~sees * _UNSEEN,
            "wanted": wanted,
        }
        states: Floats = self._session.run(None, inputs)[0]
        return states


class _Graph:
    """Each method adds nodes, and gives the name of their result."""

    def __init__(self, weights: Weights, config: Config) -> None:
        self._weights, self._config = weights, config
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        # A few dimensions are tens of times the others, and would leave them no bits. The norms' biases tell which.
        norms = (f"layer.{layer}.{name}_norm.bias" for layer in range(config.layers) for name in ("mix", "down"))
        sizes = np.abs([weights[name] for name in norms]).sum(axis=0)
        self._width, self._outliers = len(sizes), np.argsort(-sizes, kind="stable")[:_OUTLIERS]

    def serialised(self) -> bytes:
        state = self._norm("vectors", "norm")
        for layer in range(self._config.layers):
            state = self._layer(state, f"layer.{layer}.", is_last=layer == self._config.layers - 1)
        state = self._norm(self._node("Gelu", self._linear(state, "head"), domain=_RUNTIME), "head_norm")
        inputs = [
            helper.make_tensor_value_info("vectors", TensorProto.FLOAT, ["pieces", self._width]),
            helper.make_tensor_value_info("unseen", TensorProto.FLOAT, ["pieces", "pieces"]),
            helper.make_tensor_value_info("wanted", TensorProto.INT64, ["masks"]),
        ]
        output = helper.make_tensor_value_info(state, TensorProto.FLOAT, None)
        graph = helper.make_graph(self._nodes, "encoder", inputs, [output], self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        return bytes(helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString())

    def _layer(self, state: str, prefix: str, *, is_last: bool) -> str:
        heads = self._config.heads
        # Nothing reads the last layer's view of the pieces that are not masked.
        asking, unseen = (self._node("Gather", one, "wanted") if is_last else one for one in (state, "unseen"))

        def by_head(source: str, name: str, order: list[int]) -> str:
            parted = self._node("Reshape", self._linear(source, prefix + name), np.array([0, heads, -1], np.int64))
            return self._node("Transpose", parted, perm=order)

        scores = self._node("MatMul", by_head(asking, "q", [1, 0, 2]), by_head(state, "k", [1, 2, 0]))
        scores = self._node("Mul", scores, np.array((self._width / heads) ** -0.5, np.float32))
        attention = self._node("Softmax", self._node("Add", scores, unseen))
        seen = self._node("Transpose", self._node("MatMul", attention, by_head(state, "v", [1, 0, 2])), perm=[1, 0, 2])
        mixed = self._linear(self._node("Reshape", seen, np.array([0, -1], np.int64)), prefix + "mix", is_state=False)
        state = self._norm(self._node("Add", asking, mixed), prefix + "mix_norm")
        wide = self._node("Gelu", self._linear(state, prefix + "up"), domain=_RUNTIME)
        narrow = self._linear(wide, prefix + "down", is_state=False)
        return self._norm(self._node("Add", state, narrow), prefix + "down_norm")

    def _linear(self, source: str, name: str, *, is_state: bool = True) -> str:
        matrix, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        if not is_state:
            return self._node("Add", self._rounded_product(source, matrix), bias)
        is_usual = np.ones(self._width, np.float32)
        is_usual[self._outliers] = 0
        outliers = self._node("Gather", source, self._outliers, axis=1)
        exact = self._node("Gemm", outliers, matrix[:, self._outliers], bias, transB=1)
        return self._node("Add", self._rounded_product(self._node("Mul", source, is_usual), matrix * is_usual), exact)

    def _rounded_product(self, source: str, matrix: Floats) -> str:
        steps = np.abs(matrix).max(axis=1) / _LARGEST_WEIGHT + np.float32(1e-12)
        rounded = np.rint(matrix / steps[:, None]).astype(np.int8).T
        # The runtime rounds a whole input on one scale, so each piece's row is first brought to the same size.
        sizes = self._node("ReduceMax", self._node("Abs", source), axes=[1])
        sizes = self._node("Add", sizes, np.array(1e-6, np.float32))
        product = self._node("DynamicQuantizeMatMul", self._node("Div", source, sizes), rounded, steps, domain=_RUNTIME)
        return self._node("Mul", product, sizes)

    def _norm(self, source: str, name: str) -> str:
        scale, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return self._node("LayerNormalization", source, scale, bias, epsilon=self._config.epsilon)

    def _node(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [one if isinstance(one, str) else self._constant(one) for one in inputs]
        self._nodes.append(helper.make_node(operator, names, [f"node {len(self._nodes)}"], **attributes))
        return str(self._nodes[-1].output[0])

    def _constant(self, array: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(array, f"constant {len(self._constants)}"))
        return str(self._constants[-1].name)
