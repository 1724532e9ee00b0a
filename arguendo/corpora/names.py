"""What a column's name suggests: its label, its unit, and whether it is protected or an id."""

import re

_LOWER = r"[^\W\dA-Z_]"  # any letter but A to Z
_WORD = re.compile(  # G1, FICO, Score, 3d
    rf"[A-Za-z]\d+|[A-Z]{{2,}}(?!{_LOWER})|[^\W\d_]{_LOWER}*|\d+(?:[a-z](?!{_LOWER}))?"
)

_TIMES = ("years", "months", "weeks", "days", "hours", "minutes", "seconds")
_UNITS = {
    **{word: word for word in (*_TIMES, "kg", "cm", "km", "miles")},
    **{code: code.upper() for code in ("usd", "eur", "gbp", "chf", "jpy", "inr", "dm")},
    **{"yrs": "years", "hrs": "hours", "mins": "minutes", "secs": "seconds"},
    **{"dollars": "dollars", "euros": "euros", "pct": "%", "percent": "%"},
}
_PROTECTED = re.compile(
    r"age|sex|gender|(fe)?male|race|racial|ethnic(ity)?|religio(n|us)|caste|nationality|native"
    r"|citizen(ship)?|foreign|immigrant|marital|married|relationship|disab(led|ility)"
    r"|pregnan(t|cy|cies)|birth(date|day|place|year)?|dob|sexual(ity)?|veteran"
)
_LATELY = re.compile(
    r"\b(last|past|previous)( (two|three|four|five|six|ten|twelve|eighteen|twenty|thirty|ninety))*$"
)
_IDENTIFIERS = {"id", "uuid", "guid", "ssn", "unnamed"}
_SERIALS = {"no", "nr", "number", "key", "index", "code", "ref", "reference"}


def words(name: str) -> list[str]:
    """The words of a name in snake_case, CamelCase or prose. Acronyms keep their capitals."""
    found = _WORD.findall(name)
    shouted = name.isupper() and (len(found) > 1 or len(name) > 3 or name == "AGE")
    return [word if word.isupper() and not shouted else word.lower() for word in found]


def label(name: str) -> str:
    """`LoanAmountUSD` is the "loan amount": a unit at the end is said with the number instead."""
    parts = words(name)
    if len(parts) > 1 and parts[0] in ("is", "has"):
        return " ".join([*parts[1:], "status"])
    if len(parts) > 1 and len(parts) - 1 in _unit_places(_lower(name)) and parts[-2] != "of":
        bare = parts[:-2] if parts[-2] == "in" else parts[:-1]
        parts = parts if parts[-1] in _TIMES and parts[-2] != "in" and len(bare) < 2 else bare
    return " ".join(parts) or name


def unit(name: str) -> str:
    parts = _lower(name)
    if places := _unit_places(parts):
        return _UNITS[parts[places[0]]]
    return "years" if parts[-1:] == ["age"] else ""


def _unit_places(parts: list[str]) -> list[int]:
    """In "visits per year" and "times 90 days late", the time is not what is being counted."""

    def period(at: int) -> bool:
        counted = at and parts[at - 1].isdigit()
        return parts[at] in _TIMES and bool(counted or _LATELY.search(" ".join(parts[:at])))

    units = (at for at, word in enumerate(parts) if word in _UNITS and not period(at))
    return [at for at in units if "per" not in parts[:at] or _UNITS[parts[at]].isupper()]


def looks_protected(name: str) -> bool:
    return any(map(_PROTECTED.fullmatch, _lower(name)))


def looks_like_id(name: str) -> bool:
    return not _IDENTIFIERS.isdisjoint(_lower(name))


def looks_like_serial(name: str) -> bool:
    """Whether it names an id if no two rows share its value: "loan_number", not "house_number"."""
    return not _SERIALS.isdisjoint(_lower(name)[-1:])


def _lower(name: str) -> list[str]:
    return [word.lower() for word in words(name)]
