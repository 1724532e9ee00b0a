"""Counterfactuals and flip checks for tree ensembles: the Python face of the search kernel."""

from arguendo.engine.search.counterfactual import counterfactual
from arguendo.engine.search.flip import flip
from arguendo.engine.search.space import Space

__all__ = ["Space", "counterfactual", "flip"]
