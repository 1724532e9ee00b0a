"""Words to moves, for any schema and with no training.

listener = Listener(schema)
listener.hear("what if it ran 2 years", Context(values, outcome))
# (Move(Kind.WHAT_IF, features=("duration",), changes={"duration": 24}),)
"""

from arguendo.language.hearing.listener import Listener
from arguendo.language.hearing.phrasebook import Phrasebook

__all__ = ["Listener", "Phrasebook"]
