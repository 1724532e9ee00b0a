"""A folder of frameworks, described by its expected.json (see docs/solver.md)."""

import json
from pathlib import Path


def load(folder: Path) -> dict[Path, dict]:
    instances = json.loads((folder / "expected.json").read_text())["instances"]
    return {folder / name: entry for name, entry in instances.items()}
