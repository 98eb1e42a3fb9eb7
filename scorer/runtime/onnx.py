"""Runs ONNX graphs whose weights come as arrays."""

import ctypes
import os
import platform
from collections.abc import Mapping
from pathlib import Path
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import; else onnxruntime reports to its maker

import onnxruntime
from numpy.typing import NDArray


def open_session(graph: Path, weights: Mapping[str, NDArray[Any]]) -> Any:
    """A session on one core. Our batches are small, so it is better to run one on each."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for each shape of input
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in weights.values()]
    options.add_external_initializers(list(weights), values)
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def give_back_memory() -> None:
    """glibc keeps what opening a session used and freed: 500 MB for the entailment model."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
