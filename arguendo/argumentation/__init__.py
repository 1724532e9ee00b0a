"""Dung frameworks, solved by clingo."""

from arguendo.argumentation.framework import Framework
from arguendo.argumentation.grounded import Label

__all__ = ["Framework", "Label"]
