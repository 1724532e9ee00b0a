"""The bodies of requests, and the responses that `review` does not define."""

import json
from typing import Annotated, Any, Self

from fastapi import Path, Query
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictInt,
    StringConstraints,
    ValidationError,
    model_validator,
)

from arguendo.argumentation.dispute import Verdict
from arguendo.errors import InputError
from arguendo.review.accounts import Role
from arguendo.review.cases import Filed
from arguendo.review.describing import Feature
from arguendo.review.lodging import Decision
from arguendo.schema import Medium, Value, plain
from arguendo.web.settings import problem

MOST_MOVES = 5
LARGEST = 2**31 - 1  # that both databases take as an integer

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=5000)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Secret = Annotated[str, StringConstraints(max_length=1000)]
Given = Annotated[Value, BeforeValidator(plain)]
Number = Annotated[int, Path(ge=0, le=LARGEST)]
Offset = Annotated[int, Query(ge=0, le=LARGEST)]
PageSize = Annotated[int, Query(ge=1, le=1000)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _storable(cls, data: Any) -> Any:
        """Python reads more than JSON allows, and more than a database or a reply can hold."""
        try:
            text = json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
        except TypeError:
            raise ValueError("Send JSON, with Content-Type: application/json") from None
        except (ValueError, RecursionError):
            raise ValueError("Send only finite numbers and valid Unicode") from None
        if rb"\u0000" in text.replace(rb"\\", b""):
            raise ValueError("Leave out the null character")
        return data

    @classmethod
    def checked(cls, **fields: Any) -> Self:
        """For what does not come in a request."""
        try:
            return cls(**fields)
        except ValidationError as error:
            raise InputError(problem(error.errors()[0])) from None

    def _one_of(self, *names: str) -> Self:
        if sum(getattr(self, name) is not None for name in names) != 1:
            raise ValueError(f"Give exactly one of {', '.join(names)}")
        return self


class Start(Body):
    persona: int | None = Field(default=None, description="From 1.", examples=[1])
    values: dict[str, Given] | None = Field(default=None, description="From the open form.")
    link: Secret | None = Field(default=None, description="The token of a private link.")
    resume: bool = Field(default=False, description="Join the link's latest conversation.")

    @model_validator(mode="after")
    def _check(self) -> Self:
        return self._one_of("persona", "values", "link")


class Said(Body):
    text: str | None = Field(default=None, examples=["why?"])
    moves: list[dict[str, Any]] | None = Field(default=None, min_length=1, max_length=MOST_MOVES)

    @model_validator(mode="after")
    def _check(self) -> Self:
        return self._one_of("text", "moves")


class Contact(Body):
    contact: Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)]


class Message(Body):
    text: Text


class SignIn(Body):
    name: Name
    password: Secret


class NewPassword(Body):
    old: Secret
    new: Secret


class NewAccount(Body):
    name: Name
    role: Role = "reviewer"


class PointRuling(Body):
    upheld: bool
    text: str | None = Field(default=None, description="The point as it was shown.")


class FinalRuling(Body):
    decision: Decision
    reason: Text
    revision: Name | None = Field(default=None, description="Of the appeal as it was read.")


class NewRule(Body):
    appeal: Name
    point: int


class Finding(Body):
    true_alarm: bool
    note: Annotated[str, StringConstraints(max_length=5000)] = ""


class RealCase(Body):
    values: dict[str, Given] | None = Field(default=None, description="Hidden features too.")
    row: StrictInt | None = Field(default=None, description="Of the domain's table, from 0.")
    reference: Name | None = Field(default=None, description="Alone, it names a case on file.")
    decided: Given = Field(default=None, description="The recorded outcome.")
    rule: Text | None = Field(default=None, description="The policy rule that caused it.")

    @model_validator(mode="after")
    def _check(self) -> Self:
        on_file = self.reference and not self.filed().content
        return self if on_file else self._one_of("values", "row")

    def filed(self) -> Filed:
        content = {name: getattr(self, name) for name in ("values", "row", "decided", "rule")}
        given = {name: each for name, each in content.items() if each is not None}
        return Filed(given, reference=self.reference)


class NewLink(RealCase):
    days: float | None = Field(default=None, gt=0, le=3650, description="Until it expires.")


class Turn(BaseModel):
    """A reply, with how the line was understood."""

    text: str
    moves: list[dict[str, Any]]
    changes: dict[str, Value]
    verdict: Verdict
    quiz: dict[str, Value] | None
    correct: bool | None
    number: int = Field(description="From 1. A reviewer's rulings take numbers too.")
    at: str
    said: str
    suggestions: list[str]
    budget: int | None
    appeal: str | None = Field(description="The reference of an appeal that this turn sent.")


class Persona(BaseModel):
    number: int
    name: str
    story: str


class Uploads(BaseModel):
    types: list[str]
    bytes: int
    count: int


class Site(BaseModel):
    name: str
    logo: str | None
    contact: str
    subject: str
    personas: list[Persona]
    form: bool
    kind: Medium
    voice: bool
    features: list[Feature]
    attachments: Uploads
    appeal_days: float


class Staff(BaseModel):
    name: str
    role: Role


class Session(Staff):
    token: str


class Granted(Staff):
    secret: str = Field(description="A password, or a site's key. It is never shown again.")
