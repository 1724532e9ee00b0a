"""Dung frameworks, solved by clingo.

>>> framework = Framework("abc", [("a", "b"), ("b", "a"), ("b", "c")])
>>> framework.labelling()["c"]
<Label.UNDECIDED: 'undecided'>
>>> sorted(framework.credulous("c", "preferred").witness)
['a', 'c']
"""

from arguendo.argumentation.framework import Acceptance, Framework
from arguendo.argumentation.grounded import Label
from arguendo.argumentation.program import TimeLimitError
from arguendo.argumentation.reading import parse, read
from arguendo.argumentation.semantics import Semantics

__all__ = ["Acceptance", "Framework", "Label", "Semantics", "TimeLimitError", "parse", "read"]
