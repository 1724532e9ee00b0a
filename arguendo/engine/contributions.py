"""How much each of a case's values moved its score."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from arguendo.engine.display import contributions_html
from arguendo.engine.model import Model, Point
from arguendo.schema import Value


@dataclass(frozen=True, eq=False)
class Contributions(Mapping[str, float]):
    """Each feature's Shapley value, in the schema's order. Positive ones push `toward`."""

    shares: Mapping[str, float]
    base: float  # the score of an average case
    scale: str  # what the score is: the scale on which the model's parts add up
    toward: Value
    withheld: Mapping[str, float] = field(default_factory=dict)  # hidden features, by wording

    @property
    def score(self) -> float:
        return self.base + sum(self.values()) + sum(self.withheld.values())

    def __getitem__(self, name: str) -> float:
        return self.shares[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.shares)

    def __len__(self) -> int:
        return len(self.shares)

    def _repr_html_(self) -> str:
        return contributions_html(self)


def contributions(model: Model, point: Point, toward: Value) -> Contributions:
    whole = model.whole
    base, values = whole.shapley(point.cells[None], model.compiled.toward(toward))
    shares: dict[str, float] = {}
    withheld: dict[str, float] = {}
    for feature, value in zip(whole.schema.features, values[0].tolist(), strict=True):
        if feature.name in model.schema.positions:
            shares[feature.name] = value
        else:
            withheld[feature.wording] = withheld.get(feature.wording, 0) + value
    return Contributions(shares, base, model.compiled.scale, toward, withheld)
