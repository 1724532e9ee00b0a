import numpy as np
from numpy.typing import NDArray

from arguendo.engine.kernel.forest import Forest

class Shapley:
    def __init__(self, forest: Forest, cover: NDArray[np.float64]) -> None: ...
    def base(self, weights: NDArray[np.float64]) -> float: ...
    def values(
        self, points: NDArray[np.int32], weights: NDArray[np.float64]
    ) -> NDArray[np.float64]: ...
