"""The baseline: an APX file and plain.lp, handed to clingo as text."""

import re
from pathlib import Path

import clingo

# Split beforehand, so that no task pays for parsing the parts it doesn't use.
_HEAD, *_REST = re.split(r"#program (\w+)\.", Path(__file__).with_name("plain.lp").read_text())
_PARTS = dict(zip(_REST[::2], _REST[1::2], strict=True))
_BASE = {
    "GR": "grounded",
    "CO": "conflict_free complete",
    "ST": "conflict_free stable",
    "PR": "conflict_free complete members",
    "SST": "conflict_free complete range",
    "STG": "conflict_free range",
}
_SATURATION = {
    "PR": "saturate rival_members rival_defends",
    "SST": "saturate rival_range rival_defends",
    "STG": "saturate rival_range",
}


def solve(path, task, argument):
    """For DC and DS, whether the argument is accepted; for SE, an extension or None."""
    problem, code = task.split("-")
    if code == "ID":
        credulous = _model(path, _BASE["CO"], options=["--enum-mode=brave"])
        return _model(path, "ideal", "".join(f"credulous({a})." for a in credulous))
    if problem == "SE" and code in _SATURATION:
        return _model(path, f"{_BASE[code]} heuristic", options=["--heuristic=Domain"])
    if problem == "SE":
        return _model(path, _BASE[code])
    parts = f"{_BASE[code]} {_SATURATION.get(code, '')}"
    if problem == "DC":
        return _model(path, parts, f":- not in({argument}).") is not None
    return _model(path, parts, f":- in({argument}).") is None


def _model(path, parts, extra="", options=()):
    control = clingo.Control(["--warn=none", *options])
    control.load(path)
    control.add(_HEAD + "".join(_PARTS[part] for part in parts.split()) + extra)
    control.ground()
    found = []
    control.solve(on_last=lambda model: found.append(model.symbols(shown=True)))
    return [str(symbol)[len("in(") : -1] for symbol in found[0]] if found else None
