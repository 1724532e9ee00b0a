"""The workers' records, with every counterfactual judged by the model's own `predict`."""

import json
from collections import defaultdict

import pandas as pd

from benchmarks.engine import problems


def problem_path(folder, model):
    return folder / f"{model}.pickle"


def path(folder, tool, model):
    return folder / f"{model}.{tool}.jsonl"


def read(file):
    return [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []


class Results:
    def __init__(self, folder, models):
        self.folder, self.models = folder, models
        self.widths, self.one_hot = {}, {}
        self._records = defaultdict(list)
        for model in models:
            problem = problems.load(problem_path(folder, model))
            self.widths[model] = problem.widths
            self.one_hot[model] = len(problem.widths) < len(problem.columns)
            for file in folder.glob(path(folder, "*", model).name):
                records = read(file)
                judge(problem, [each for each in records if each["status"] in ("optimal", "found")])
                for each in records:
                    tool = file.stem.split(".")[1]
                    self._records[tool, each["task"]].append(each | {"model": model, "tool": tool})

    def of(self, tool, task, model=None, kind=None):
        return [
            each
            for each in self._records[tool, task]
            if model in (None, each["model"]) and kind in (None, each.get("kind"))
        ]

    def pairs(self, ours, peer, task, model=None, kind=None):
        """Our record and the peer's, for each row that both were asked."""
        own = {key(each): each for each in self.of(ours, task, model, kind)}
        theirs = self.of(peer, task, model, kind)
        return [(own[key(each)], each) for each in theirs if key(each) in own]


def key(record):
    return record["model"], record["kind"], record["index"]


def judge(problem, answers):
    """Add `valid`, and the size of the change as `fewest` and as `effort`."""
    if not answers:
        return
    queries = [problem.queries[each["kind"]][each["index"]] for each in answers]
    asked = list(zip(queries, answers, strict=True))
    changed = pd.DataFrame([problem.values(query.row) | each["changes"] for query, each in asked])
    for (query, each), outcome in zip(asked, problem.model.predict(changed), strict=True):
        changes = each["changes"]
        each["valid"] = bool(outcome == query.foil) and changes.keys().isdisjoint(query.frozen)
        each["fewest"], each["effort"] = len(changes), problem.distance(query.row, changes)
