"""Moves in one short line, so that a test can set what is typed beside what is heard."""

from arguendo.dialogue.moves import Basis, Kind
from arguendo.schema import Interval


def spell(moves):
    return "; ".join(map(_move, moves))


def _move(move):
    if move.readings:
        return "ask " + " | ".join(map(_move, move.readings))
    parts = [f"{move.kind}/{move.ground or move.problem}".removesuffix("/None")]
    parts += [_feature(move, name) for name in move.features]
    if move.cohort is not None:
        parts.append(f"[{' '.join(name + _extent(each) for name, each in move.cohort.items())}]")
    options = {
        "to": move.outcome,
        "count": move.count,
        "side": move.side,
        "from": None if move.basis is Basis.CASE else move.basis,
        "words": move.words if move.kind is Kind.UNKNOWN and move.words else None,
    }
    parts += [f"{name}:{value}" for name, value in options.items() if value is not None]
    parts += [flag for flag in ("easiest", "same_leaf") if getattr(move, flag)]
    return " ".join(parts)


def _feature(move, name):
    role = "despite:" if name in move.despite else "given:" if name in move.given else ""
    value = f"={move.changes[name]}" if name in move.changes else ""
    way = f":{move.directions[name]}" if name in move.directions else ""
    return role + name + value + way


def _extent(extent):
    if not isinstance(extent, Interval):
        return "=" + ",".join(map(str, extent))
    low = f"{'>' if extent.open_low else '>='}{extent.low:g}" if extent.low > -1e300 else ""
    high = f"{'<' if extent.open_high else '<='}{extent.high:g}" if extent.high < 1e300 else ""
    return low + high
