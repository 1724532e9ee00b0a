"""Read a framework in ICCMA 2023's format (i23), ASPARTIX's (APX) or Trivial Graph Format."""

import os
import re
from collections.abc import Container, Iterator
from itertools import islice
from pathlib import Path

from arguendo.argumentation.framework import Framework
from arguendo.errors import InputError

MAX_ARGUMENTS = 2_000_000  # in an i23 header, which costs memory by its number and not its length

_I23_START = re.compile(r"\s*+(?:#.*+\s*+)*+p[ \t]+af\b")
_APX_START = re.compile(r"\s*+(?:%|(?:arg|att)\s*\()")
_WORD = r'[^\s(),"%.;]++'  # so `1..3` and `a;b`, which clingo would read as several, are refused
_TERM = rf'\s*+({_WORD}(?:\.{_WORD})*+|"(?:[^"\\\n]|\\["\\n])*+")\s*+'
_APX_ITEM = re.compile(
    rf"(?:att\s*+\({_TERM},{_TERM}\)\s*+\.|arg\s*+\({_TERM}\)\s*+\."
    r"|%\*(?s:.*?)\*%|%(?!\*).*|(\S.*))\s*+"
)

_Lines = Iterator[tuple[int, str]]


def read(path: str | os.PathLike[str]) -> Framework[str]:
    """The framework in a UTF-8 file of any of the three formats."""
    try:
        return parse(Path(path).read_bytes().decode("utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}: name a file that can be read") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}: line {line}: not UTF-8: save the file as UTF-8") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse(text: str) -> Framework[str]:
    """The framework in a text, whose first statement tells the format. Names are strings."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if _APX_START.match(text):
        return _apx(text)
    lines = enumerate(text.split("\n"), 1)
    return _i23(lines) if _I23_START.match(text) else _tgf(lines)


def _i23(lines: _Lines) -> Framework[str]:
    number, header = next((n, line) for n, line in lines if line.lstrip().startswith("p"))
    match = re.fullmatch(r"\s*p\s+af\s+([0-9]+)\s*", header)
    if not match:
        raise _malformed(number, header, "`p af N`, for N arguments")
    if float(match[1]) > MAX_ARGUMENTS:
        raise _malformed(number, header, f"at most {MAX_ARGUMENTS:,} arguments")
    names = dict.fromkeys(map(str, range(1, int(float(match[1])) + 1)))
    expected = f"an attack `I J`, with both from 1 to {len(names)}"
    return Framework(names, _attacks(lines, names, expected, labelled=False))


def _tgf(lines: _Lines) -> Framework[str]:
    names: dict[str, None] = {}
    for number, line in lines:
        fields = line.split()
        if fields == ["#"]:
            expected = "an attack `A B` between arguments listed above the `#`"
            return Framework(names, _attacks(lines, names, expected, labelled=True))
        if fields and not fields[0].startswith("#"):
            if fields[0] in names:
                raise _malformed(number, line, "a new argument, or the `#` before TGF's attacks")
            names[fields[0]] = None
    raise InputError(
        "line 1: not a framework: start with `p af N` (i23) or `arg(NAME).` (APX), "
        "or put a line `#` after the arguments (TGF)"
    )


def _attacks(
    lines: _Lines, names: Container[str], expected: str, *, labelled: bool
) -> Iterator[tuple[str, str]]:
    for number, line in lines:
        fields = line.split()
        if labelled:
            del fields[2:]
        if len(fields) == 2 and fields[0] in names and fields[1] in names:
            yield fields[0], fields[1]
        elif fields and not fields[0].startswith("#"):
            raise _malformed(number, line, expected)


def _apx(text: str) -> Framework[str]:
    items = _APX_ITEM.findall(text)
    names = {term: _unquoted(term) for _, _, term, _ in items if term}

    def attacks() -> Iterator[tuple[str, str]]:
        for index, (source, target, _, rest) in enumerate(items):
            if source in names and target in names:
                yield names[source], names[target]
            elif source:
                raise _malformed_item(text, index, "arguments that an `arg(NAME).` declares")
            elif rest:
                raise _malformed_item(text, index, "`arg(NAME).` or `att(NAME,NAME).`")

    return Framework(names.values(), attacks())


def _unquoted(term: str) -> str:
    if term[0] != '"':
        return term
    return re.sub(r"\\(.)", lambda match: "\n" if match[1] == "n" else match[1], term[1:-1])


def _malformed_item(text: str, index: int, expected: str) -> InputError:
    match = next(islice(_APX_ITEM.finditer(text), index, None))
    return _malformed(text.count("\n", 0, match.start()) + 1, match[0], expected)


def _malformed(number: int, found: str, expected: str) -> InputError:
    return InputError(f"line {number}: expected {expected}, but found {found.strip()[:60]!r}")
