"""The tasks of the ICCMA competition, with answers worded as its 2023 rules ask."""

import re
from collections.abc import Iterator

from arguendo.argumentation.framework import Framework
from arguendo.argumentation.semantics import Semantics
from arguendo.argumentation.writing import quoted
from arguendo.errors import InputError

SEMANTICS = {
    "GR": Semantics.GROUNDED,
    "CO": Semantics.COMPLETE,
    "PR": Semantics.PREFERRED,
    "ST": Semantics.STABLE,
    "SST": Semantics.SEMI_STABLE,
    "STG": Semantics.STAGE,
    "ID": Semantics.IDEAL,
}
TASKS = tuple(f"{problem}-{code}" for problem in ("DC", "DS", "SE", "EE") for code in SEMANTICS)

_ONE_WORD = re.compile(r"\S+")


def answer(
    framework: Framework[str], task: str, argument: str | None, time_limit: float | None = None
) -> Iterator[str]:
    """The lines that answer a task, each as soon as it is known."""
    if task not in TASKS:
        raise InputError(f"{task!r} is not a task: use one that --problems lists, such as SE-PR")
    problem, code = task.split("-")
    semantics = SEMANTICS[code]
    if problem == "SE":
        yield _line(framework, framework.extension(semantics, time_limit=time_limit))
    elif problem == "EE":
        extensions = framework.extensions(semantics, time_limit=time_limit)
        yield _line(framework, next(extensions, None))
        yield from (_line(framework, extension) for extension in extensions)
    elif argument is None:
        raise InputError(f"{task} asks about an argument: name it with -a")
    else:
        decide = framework.credulous if problem == "DC" else framework.sceptical
        acceptance = decide(argument, semantics, time_limit=time_limit)
        yield "YES" if acceptance else "NO"
        if acceptance.witness is not None:
            yield _line(framework, acceptance.witness)


def _line(framework: Framework[str], extension: frozenset[str] | None) -> str:
    if extension is None:
        return "NO"
    names = (name for name in framework.arguments if name in extension)
    return " ".join(["w", *(name if _ONE_WORD.fullmatch(name) else quoted(name) for name in names)])
