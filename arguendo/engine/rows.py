"""The reference rows: the table that a model was built on, as plain arrays."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arguendo.schema import Value


@dataclass(frozen=True, eq=False)
class Column:
    """Numbers with NaN where missing; or, given `categories`, indices into them with -1."""

    cells: NDArray[np.float64] | NDArray[np.int64] | NDArray[np.int32]
    categories: tuple[Value, ...] | None = None

    def __getitem__(self, position: int) -> Value:
        cell = self.cells[position].item()
        if self.categories is None:
            return None if cell != cell else cell
        return None if cell < 0 else self.categories[int(cell)]


@dataclass(frozen=True, eq=False)
class Rows:
    columns: dict[str, Column]  # one for each feature
    truth: Column | None = None  # the target, where the table has it
    held_out: NDArray[np.bool_] | None = None  # the rows known not to have trained the model

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())).cells)

    def __getitem__(self, position: int) -> dict[str, Value]:
        return {name: column[position] for name, column in self.columns.items()}
