"""Everything that answering a move may draw on."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from arguendo.argumentation.dispute import Dispute
from arguendo.dialogue.answers import Answer, Assuming, Receipt
from arguendo.dialogue.moves import Move
from arguendo.dialogue.state import State
from arguendo.dialogue.survey import Survey, survey
from arguendo.engine.case import Case
from arguendo.schema import Value

if TYPE_CHECKING:
    from arguendo.dialogue.minutes import Minutes

Role: TypeAlias = Literal["applicant", "analyst"]


@dataclass(frozen=True)
class Scene:
    record: Case  # what was decided on; the verdict is about this
    case: Case  # the record with the person's corrections; explanations are about this
    state: State
    role: Role
    lodge: Callable[["Minutes"], Receipt]
    appeals: Mapping[Receipt, Dispute]  # each with the dispute as it was then

    def values(self, names: Iterable[str]) -> dict[str, Value]:
        return {name: self.case.values[name] for name in names}

    def assuming(self, apart: Container[str] = ()) -> "Answers":
        """Says that the case is the corrected one, unless the corrections are `apart`."""
        if corrected := [name for name in self.state.corrections if name not in apart]:
            yield Assuming(tuple(corrected))

    def on_the_record(self) -> "Answers":
        """Says that the corrections play no part, where there are some."""
        if self.state.corrections:
            yield Assuming(())

    @property
    def survey(self) -> Survey:
        return survey(self.case)


Answers: TypeAlias = Iterator[Answer]
Answerer: TypeAlias = Callable[[Scene, Move], Answers]
