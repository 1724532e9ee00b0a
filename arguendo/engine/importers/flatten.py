"""Rewrites splits on an estimator's inputs as splits on the bins of raw columns."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from arguendo.engine.axes import NumberAxis
from arguendo.engine.compiled import require
from arguendo.engine.ensemble import LEAF, NODE, Ensemble, check_branches
from arguendo.engine.importers.core import Trees
from arguendo.engine.importers.tracing import Trace, Tracer
from arguendo.engine.link import Floats


class Flattener:
    def __init__(self, form: Trees, n_inputs: int) -> None:
        self.form = form
        sizes = [len(tree.left) for tree in form.trees]
        self.roots = (np.cumsum(sizes) - sizes).astype(np.int32)
        self.limit = self._joined("limit")
        self.missing_left = self._joined("missing_left")
        self.members = {
            int(root) + node: codes
            for root, tree in zip(self.roots, form.trees, strict=True)
            for node, codes in tree.members.items()
        }
        self.leaf = self._joined("left") < 0
        self.nodes = np.zeros(sum(sizes), NODE)
        for side in ("left", "right"):
            children = self._joined(side) + np.repeat(self.roots, sizes)
            self.nodes[side] = np.where(self.leaf, LEAF, children)
        self.nodes["feature"][self.leaf] = LEAF
        self.nodes["test"][self.leaf] = np.arange(self.leaf.sum())
        self.splits = _groups(np.flatnonzero(~self.leaf), self._joined("input")[~self.leaf])
        # Before the model is ever run: its library follows these indices unchecked.
        check_branches(self.roots, self.nodes)
        require(set(self.splits) <= set(range(n_inputs)), "inputs")
        self.sets = [np.zeros(1, np.uint64)]  # never empty, so that the kernel can point at it

    def build(self, tracer: Tracer, **common: Any) -> Ensemble:
        traces = tracer.trace({input: self._limits(each) for input, each in self.splits.items()})
        pending = dict(self.splits)
        for feature, trace in enumerate(traces):
            for input, heights in zip(trace.inputs.tolist(), trace.heights.T, strict=True):
                if input in pending:
                    self._rewrite(pending.pop(input), feature, trace, heights)
        usual = tracer.blanked(tracer.usual)
        for input, splits in pending.items():  # no raw value moves these inputs
            self._rewrite(splits, 0, traces[0], np.full(traces[0].axis.size, usual[input]))
        return Ensemble(
            tuple(trace.axis for trace in traces),
            self.roots,
            self.nodes,
            np.concatenate(self.sets),
            np.concatenate([tree.leaves for tree in self.form.trees]),
            self._joined("cover").astype(float),
            self.form.base,
            float(self.form.divisor),
            self.form.single,
            **common,
        )

    def _limits(self, splits: NDArray[np.intp]) -> Floats:
        """The distinct numbers at which these splits, all on one input, can turn."""
        if int(splits[0]) not in self.members:
            return np.unique(self.limit[splits])
        codes = np.concatenate([self.members[each] for each in splits.tolist()])
        return np.union1d(np.nextafter(codes, -np.inf), np.nextafter(codes + 1, -np.inf))

    def _joined(self, field: str) -> NDArray[Any]:
        return np.concatenate([getattr(tree, field) for tree in self.form.trees])

    def _rewrite(
        self, splits: NDArray[np.intp], feature: int, trace: Trace, heights: Floats
    ) -> None:
        self.nodes["feature"][splits] = feature
        steps = np.diff(heights[1:])
        ordered = isinstance(trace.axis, NumberAxis) and int(splits[0]) not in self.members
        if ordered and not np.isnan(heights[1]) and ((steps >= 0).all() or (steps <= 0).all()):
            self._by_threshold(splits, heights, rising=bool((steps >= 0).all()))
        else:
            self._by_set(splits, heights)

    def _by_threshold(self, splits: NDArray[np.intp], heights: Floats, rising: bool) -> None:
        nodes, limit = self.nodes, self.limit[splits]
        missing_left = self.missing_left[splits] if np.isnan(heights[0]) else heights[0] <= limit
        if rising:
            nodes["test"][splits] = np.searchsorted(heights[1:], limit, "right")
            nodes["missing_left"][splits] = missing_left
        else:
            nodes["test"][splits] = np.searchsorted(-heights[1:], -limit, "left")
            nodes["missing_left"][splits] = ~missing_left
            left, right = nodes["left"][splits], nodes["right"][splits]
            nodes["left"][splits], nodes["right"][splits] = right, left

    def _by_set(self, splits: NDArray[np.intp], heights: Floats) -> None:
        if int(splits[0]) in self.members:
            left = np.array([np.isin(heights, self.members[each]) for each in splits.tolist()])
            kind, examples = np.arange(len(splits)), splits
        else:  # splits that fall between the same heights share one set
            level = np.searchsorted(np.unique(heights), self.limit[splits], "right")
            _, first, kind = np.unique(level * 2 + self.missing_left[splits], True, True)
            examples = splits[first]
            left = heights <= self.limit[examples, None]
        left[:, np.isnan(heights)] = self.missing_left[examples, None]
        left = np.pad(left, [(0, 0), (0, -len(heights) % 64)])
        words = np.packbits(left, axis=1, bitorder="little").view("<u8")
        self.nodes["by_set"][splits] = True
        self.nodes["missing_left"][splits] = left[kind, 0]
        self.nodes["test"][splits] = sum(map(len, self.sets)) + kind * words.shape[1]
        self.sets.append(words.ravel())


def _groups(items: NDArray[np.intp], keys: NDArray[Any]) -> dict[int, NDArray[np.intp]]:
    order = np.argsort(keys, kind="stable")
    distinct, starts = np.unique(keys[order], return_index=True)
    return dict(zip(distinct.tolist(), np.split(items[order], starts[1:]), strict=False))
