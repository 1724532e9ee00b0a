"""Opens the file that a model was saved in."""

from pathlib import Path
from typing import Any

import joblib

from arguendo.errors import InputError


def open_model(path: str | Path) -> Any:
    try:
        return joblib.load(path)
    except Exception as error:
        raise InputError(f"{path} can't be read as a model ({error}).") from error
