"""Writes an ONNX graph one operation at a time."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, DTypeLike, NDArray
from onnx import helper, numpy_helper
from onnx.external_data_helper import set_external_data

from firmware_app.neural.arrays import INT8_PEAK, quantise
from firmware_app.neural.session import WEIGHTS_MARK, weights_file

_CONTRIB = "com.microsoft"
_CONTRIB_OPERATIONS = {"FusedMatMul", "Gelu", "MatMulIntegerToFloat"}
_UINT8_ZERO = 128
_PAGE = 4096


class Graph:
    """Values are known by name: each method returns the name of the value that it adds."""

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []
        self._quantised: dict[str, tuple[str, str]] = {}

    def input(self, name: str, shape: Sequence[int | str], dtype: DTypeLike = np.float32) -> str:
        element = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, element, shape))
        return name

    def output(self, name: str, value: str) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))

    def constant(self, value: ArrayLike, dtype: DTypeLike = np.float32) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value, dtype), name))
        return name

    def apply(self, operation: str, *inputs: str, **attributes: Any) -> str:
        name = f"{operation}{len(self._nodes)}"
        domain = _CONTRIB if operation in _CONTRIB_OPERATIONS else None
        self._nodes.append(helper.make_node(operation, inputs, [name], domain=domain, **attributes))
        return name

    def reshape(self, value: str, *shape: int) -> str:
        return self.apply("Reshape", value, self.constant(shape, np.int64))

    def product(self, rows: str, weight: NDArray[np.float32]) -> str:
        """`rows @ weight.T` in int8, with a scale for each row and for each output."""
        columns, scales = quantise(weight)
        quantised, peaks = self._quantise(rows)
        product = self.apply(
            "MatMulIntegerToFloat",
            quantised,
            self.constant(columns.T, np.int8),
            self.constant(1 / INT8_PEAK),
            self.constant(scales),
            self.constant(_UINT8_ZERO, np.uint8),
        )
        return self.apply("Mul", product, peaks)

    def save(self, path: Path) -> None:
        graph = helper.make_graph(
            self._nodes, path.stem, self._inputs, self._outputs, self._constants
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)]
        save_model(helper.make_model(graph, opset_imports=versions, ir_version=8), path)

    def _quantise(self, rows: str) -> tuple[str, str]:
        # With one scale for all rows, a token's score would depend on what shares its batch.
        # A row of zeros is divided by zero, but its products are multiplied by zero again.
        if rows not in self._quantised:
            peaks = self.apply("ReduceMax", self.apply("Abs", rows), axes=[1])
            quantised = self.apply(
                "QuantizeLinear",
                self.apply("Div", rows, peaks),
                self.constant(1 / INT8_PEAK),
                self.constant(_UINT8_ZERO, np.uint8),
            )
            self._quantised[rows] = quantised, peaks
        return self._quantised[rows]


def save_model(model: onnx.ModelProto, path: Path) -> None:
    """The weights go in a file beside it, which onnxruntime maps instead of keeping a copy."""
    weights_file(path).unlink(missing_ok=True)  # a running kiosk may have the old one mapped
    with weights_file(path).open("wb") as file:
        file.write(WEIGHTS_MARK)
        for tensor in model.graph.initializer:
            if len(data := tensor.raw_data) >= _PAGE:
                start = file.seek(-file.tell() % _PAGE, os.SEEK_CUR)
                set_external_data(tensor, weights_file(path).name, start, file.write(data))
                tensor.ClearField("raw_data")
    onnx.save(model, path)
