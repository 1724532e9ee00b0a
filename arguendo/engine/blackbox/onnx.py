"""A model in an ONNX file. The file is data: running it runs none of its author's code."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arguendo.engine.blackbox.guard import Fault
from arguendo.errors import ModelError, extra
from arguendo.plumbing.files import reading
from arguendo.plumbing.frozen import cached_property

_TYPES = {"float": "float32", "double": "float64", "string": "object"}


class Onnx:
    def __init__(self, content: bytes) -> None:
        self.content = content

    @classmethod
    def open(cls, path: Path) -> "Onnx":
        with reading(path):
            model = cls(path.read_bytes())
        _ = model.session  # so that a bad file is refused at once
        return model

    def __reduce__(self) -> tuple[type, tuple[bytes]]:
        return Onnx, (self.content,)

    @cached_property
    def session(self) -> Any:
        with extra("onnx"):
            import onnxruntime

        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4  # its errors are raised as well
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            return onnxruntime.InferenceSession(self.content, options, ["CPUExecutionProvider"])
        except Exception as error:  # its errors have no common root
            raise ModelError(
                "The file is not an ONNX model that onnxruntime can run. Export it again, with "
                "its weights inside it."
            ) from error

    @property
    def inputs(self) -> list[str]:
        return [each.name for each in self.session.get_inputs()]

    def run(self, *arrays: NDArray[Any]) -> list[Any]:
        """Every output, for an array for each input. A graph made for one row gets them in turn."""
        feed = {}
        for array, wanted in zip(arrays, self.session.get_inputs(), strict=True):
            kind = wanted.type.removeprefix("tensor(").removesuffix(")")
            if "int" in kind and array.dtype.kind == "f" and (array % 1 != 0).any():
                raise Fault("The model takes only whole numbers there.")
            cells = array.astype(_TYPES.get(kind, kind))
            feed[wanted.name] = cells.reshape(len(cells)) if len(wanted.shape) == 1 else cells
        if wanted.shape[:1] != [1]:
            return list(self.session.run(None, feed))
        rows = ({k: each[at : at + 1] for k, each in feed.items()} for at in range(len(arrays[0])))
        outputs = zip(*(self.session.run(None, row) for row in rows), strict=True)
        return list(map(np.concatenate, outputs))
