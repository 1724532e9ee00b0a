import numpy as np
from numpy.typing import NDArray

from arguendo.engine.kernel.forest import Forest

def sweep(
    forest: Forest, point: NDArray[np.int32], feature: int, size: int
) -> NDArray[np.float64]: ...
def table_scores(forest: Forest, points: NDArray[np.int32]) -> NDArray[np.float64]: ...
def shared_leaves(
    forest: Forest, point: NDArray[np.int32], points: NDArray[np.int32]
) -> NDArray[np.int32]: ...
