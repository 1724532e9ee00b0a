"""What each side has put its name to, and not taken back."""

from dataclasses import dataclass

from arguendo.argumentation.objections import Ground, Objection
from arguendo.dialogue.answers import NoWay, Way


@dataclass(frozen=True)
class PersonStore:
    objections: tuple[Objection, ...] = ()  # oldest first; one for each corrected feature
    conceded: frozenset[Objection] = frozenset()  # they accept the rebuttal of these

    @property
    def cannot(self) -> frozenset[str]:
        """The features that they say they can't change."""
        refusals = (each for each in self.objections if each.ground is Ground.CANNOT)
        return frozenset(name for refusal in refusals for name in refusal.features)

    def contradicted(self, new: Objection) -> Objection | None:
        """The objection, if any, that gives the same feature another value or direction."""
        rivals = (
            old
            for old in self.objections
            if old.ground is new.ground and old.features == new.features and old != new
        )
        return next(rivals, None) if new.ground in (Ground.WRONG_DATA, Ground.REVERSAL) else None


@dataclass(frozen=True)
class EngineStore:
    """A correction withdraws these. Its reasons and rebuttals stand in the dispute."""

    ways: tuple[Way, ...] = ()
    dead_ends: tuple[NoWay, ...] = ()  # questions proved to have no further answer
