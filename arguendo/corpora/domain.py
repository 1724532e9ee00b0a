"""A model, the table it was built on, and what is known about their columns.

>>> domain = Domain.load("credit")
>>> domain.persona(1).outcome
'bad'
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

from arguendo.corpora import folder as folders
from arguendo.corpora import table
from arguendo.corpora.annotations import annotate, check_row
from arguendo.corpora.inference import infer, label_outcomes
from arguendo.corpora.keys import Mistake, merge
from arguendo.corpora.versions import Shelf, Stored, Threshold, stamp
from arguendo.engine import storage
from arguendo.engine.case import Case, Decision
from arguendo.engine.checks import Names
from arguendo.engine.cohort import Cohort
from arguendo.engine.compiled import Compiled
from arguendo.engine.derived.values import recorded
from arguendo.engine.rows import Rows
from arguendo.errors import InputError
from arguendo.plumbing.frozen import cached_property
from arguendo.schema import Extent, Value, plain

if TYPE_CHECKING:
    import pandas as pd

    from arguendo.corpora.media.domain import MediaDomain

VERSIONS_KEPT = 24  # earlier models that stay open


class Domain:
    """Make one with `from_model` or `load`. It never changes, so conversations can share it."""

    threshold: Threshold = None  # as it was given to `from_model`
    _shelf: Shelf | None = None
    _current: "Domain | None" = None  # if this one is an earlier version

    def __init__(self, compiled: Compiled, rows: Rows, annotations: Mapping[str, Any]) -> None:
        self.schema, self.rows, self.personas = annotate(annotations, compiled, rows)
        self.model = compiled.bind(self.schema)
        self.name: str = annotations.get("name") or self.schema.target or "model"
        self.fingerprint = compiled.fingerprint
        self._compiled = compiled

    def __repr__(self) -> str:
        features = len(self.schema.features)
        box = "" if self.schema.exact else ", as a black box"
        return f"<Domain {self.name!r}: {len(self.rows):,} rows of {features} features{box}>"

    @classmethod
    def from_model(
        cls,
        model: Any,
        data: "pd.DataFrame",
        desired: Value,
        protected: Names = (),
        fixed: Names = (),
        threshold: float | tuple[float, ...] | None = None,
        target: str | None = None,
        *,
        derived: Mapping[str, str] | None = None,
        hidden: Names = (),
        categorical: Names = (),
        annotations: Mapping[str, Any] | None = None,
        held_out: Iterable[Any] | None = None,
    ) -> "Domain":
        """Compile a fitted model over the raw columns of `data`, and infer what is not given.

        What can't be compiled is taken as a black box: anything with `predict` or `predict_proba`,
        or a function of a DataFrame. `model` may also be a file's path, such as an ONNX file's.
        The outcome is `desired` when its probability is at least `threshold`; with none, the
        model's own rule decides. `target` names the column of true outcomes, if `data` has one.
        `derived` gives the formulas of columns, in `data` or made in the pipeline, that follow from
        others. Simple ones are spotted, except in a column whose formula is given as "".
        `hidden` names columns that applicants must not learn of, and `categorical` those whose
        numbers are codes. `annotations` takes the keys of `domain.toml`.
        `held_out` marks the rows that did not train the model, by a boolean for
        each row or by their labels in `data.index`.
        """
        from arguendo.corpora import frames, sourcing
        from arguendo.engine.importers import open_model, take_on

        compiled, made, formulas = sourcing.compile_sourced(
            lambda model, inputs: take_on(model, inputs, desired, threshold),
            open_model(model) if isinstance(model, str | Path) else model,
            frames.inputs(data, target),
            sourcing.declared(derived, annotations or {}),
            skipped=sourcing.underived(derived, annotations or {}),
        )
        data = data.assign(**made)
        axes = {axis.name: axis for axis in compiled.axes}
        rows = frames.to_rows(data, axes, target, held_out)
        known = {"target": target or "", "outcomes": label_outcomes(compiled, threshold)}
        notes = merge(merge(known, annotations or {}), {"features": formulas})
        declared = {"protected": protected, "fixed": fixed, "hidden": hidden}
        for key, names in (*declared.items(), ("categorical", categorical)):
            used = [name for name in frames.named(data, names) if name in axes]
            notes = merge(notes, {"features": {name: {key: True} for name in used}})
        domain = cls(compiled, rows, infer(notes, axes, rows.columns, frames.orders(data)))
        domain.threshold = threshold
        return domain

    @classmethod
    def from_text_model(
        cls,
        model: Any,
        examples: Iterable[str],
        labels: Sequence[Value] | None = None,
        desired: Value = None,
        budget: int = 512,
    ) -> "MediaDomain":
        """`model` takes a list of texts, and gives each a probability for each of `labels`.

        It may give logits or labels instead, or be an estimator. `budget` is how many variations
        of a case it is asked about for one question. With no `desired`, there is nothing to argue.
        """
        from arguendo.corpora.media.domain import MediaDomain

        return MediaDomain.adopt("text", model, examples, labels, desired, budget)

    @classmethod
    def from_image_model(
        cls,
        model: Any,
        examples: Iterable[Any],
        labels: Sequence[Value] | None = None,
        desired: Value = None,
        budget: int = 256,
    ) -> "MediaDomain":
        """As `from_text_model`, for uint8 pictures x height x width x RGB, or for an ONNX file."""
        from arguendo.corpora.media.domain import MediaDomain

        return MediaDomain.adopt("picture", model, examples, labels, desired, budget)

    @classmethod
    def load(cls, name_or_folder: str | Path, trust: bool = False) -> "Domain":
        """Open a saved or a bundled domain. A black box is code, and opens only on `trust`."""
        folder = folders.find(name_or_folder)
        notes = folders.read_manifest(folder)
        if "medium" in notes:
            from arguendo.corpora.media import storing

            return storing.load(folder, notes, trust)
        shelf = Shelf(folder, notes, trust)
        return cls._open(shelf, shelf.current)

    @classmethod
    def _open(cls, shelf: Shelf, read: Callable[[], Stored]) -> "Domain":
        try:
            compiled, rows, annotations, threshold = read()
            domain = cls(compiled, rows, annotations)
        except Mistake as mistake:
            raise InputError(f"{shelf.folder / folders.MANIFEST}: {mistake}") from None
        domain.threshold, domain._shelf = threshold, shelf
        return domain

    @property
    def versions(self) -> tuple[str, ...]:
        """The fingerprints of the models that its folder has had, the current one last."""
        return self._shelf.fingerprints if self._shelf else (self.fingerprint,)

    def version(self, fingerprint: str) -> "Domain":
        """The domain of one of `versions`. An earlier one checks its advice against the current."""
        if fingerprint == self.fingerprint:
            return self
        if self._shelf is None:
            raise InputError(f"{self.name} has only the model {self.fingerprint[:12]}.")
        return (self._current or self)._version(self._shelf.find(fingerprint))

    @cached_property
    def _version(self) -> Callable[[str], "Domain"]:
        @lru_cache(VERSIONS_KEPT)
        def opened(fingerprint: str) -> Domain:
            if self._shelf is None or fingerprint == self.fingerprint:
                return self
            earlier = self._open(self._shelf, partial(self._shelf.earlier, fingerprint))
            earlier.model.successor, earlier._current = self.model, self
            return earlier

        return opened

    def save(self, folder: str | Path, *, overwrite: bool = False) -> None:
        """Write a folder that `load` opens. `overwrite` replaces a saved domain's whole folder."""
        from arguendo.corpora import manifest

        fixed = {"version": folders.VERSION, **stamp(self.fingerprint, self.threshold)}
        with folders.staging(Path(folder), overwrite) as staged:
            text = manifest.write(fixed, self.name, self.schema, self.personas)
            (staged / folders.MANIFEST).write_text(text, encoding="utf-8")
            storage.save(self._compiled, staged / folders.MODEL)
            table.save(self.rows, staged)

    def case(self, row: Any, decided: Value = None, reference: str = "", rule: str = "") -> Case:
        """The decision on a mapping, a Series, a one-row DataFrame, or a position from 0.

        `decided` is the outcome that was recorded, and `rule` the policy rule that caused it.
        """
        if (decided := plain(decided)) is not None:
            decided = self.schema.outcome(decided).value
        elif rule:
            raise InputError("A rule caused some outcome. Give that as `decided`.")
        return Case(self.model, self.rows, self._values(row), Decision(decided, reference, rule))

    def _values(self, row: Any) -> Mapping[str, Any]:
        if isinstance(row, Integral) and not isinstance(row, bool):
            return self.rows[check_row(int(row), len(self.rows))]
        if hasattr(row, "columns"):
            if len(row) != 1:
                raise InputError(f"A case is one row, and this table has {len(row)}. Pick one.")
            row = {name: cells.array[0] for name, cells in row.items()}
        if not hasattr(row, "items"):
            raise InputError(
                "A case is a mapping, a Series, a one-row DataFrame or a position, "
                f"not {type(row).__name__}."
            )
        return recorded(self.schema, {str(name): value for name, value in row.items()})

    def cohort(self, where: Mapping[str, Extent] | None = None) -> Cohort:
        """The rows whose values lie in every extent of `where`; by default, all."""
        return Cohort(self.model, self.rows, where)

    def persona(self, number: int) -> Case:
        """The case of a persona, counting from 1."""
        if not self.personas:
            raise InputError(f"{self.name} has no personas. Choose a row, or add [[personas]].")
        if not 1 <= number <= len(self.personas):
            raise InputError(
                f"There is no persona {number}. Choose from 1 to {len(self.personas)}."
            )
        return self.case(self.personas[number - 1].row)
