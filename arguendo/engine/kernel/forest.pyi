import numpy as np
from numpy.typing import NDArray

from arguendo.engine.ensemble import Ensemble

class Forest:
    def __init__(self, ensemble: Ensemble) -> None: ...
    def scores(self, points: NDArray[np.int32]) -> NDArray[np.float64]: ...
