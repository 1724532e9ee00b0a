"""Reads a delimited file as text, then decides what the text of each column means.

Where a cell could mean two things, the error names its row and its value: nothing is guessed.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from arguendo.errors import InputError
from arguendo.schema import Value

Texts: TypeAlias = "pd.Series[str]"

_MISSING = {"", "?", "na", "n/a", "#n/a", "#na", "<na>", "nan", "-nan", "null"}
_NOT_A_NUMBER = _MISSING | {"none", "-", "."}  # among words, these can be real categories
_BOOLEANS = {"true": True, "false": False}
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_DRESSED = re.compile(  # a number with a currency, brackets or grouping, but not a date
    r"(?!\d+\.\d\d?\.\d+$)[-+\u2212($€£¥'\s]*\d[\d.,'\u2019\s]*[-%$€£¥)]?"
)
_GROUPED = re.compile(r"\s*[-+]?[1-9]\d{0,2}[.,]\d{3}\s*")  # a thousand times more, or not?
_FEW_NUMBERS = 5  # "1", "2", "3 or more" are categories; more numbers than this are amounts


def read_text(path: Path) -> pd.DataFrame:
    """The cells of a file as they are written, indexed by their row in it."""
    try:
        content = path.read_bytes()
        cells = pd.read_csv(
            io.BytesIO(content),
            sep=None,
            engine="python",
            encoding="utf-8-sig",
            header=None,
            dtype=object,
            keep_default_na=False,
            skipinitialspace=True,
        )
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}. Check the path.") from error
    except UnicodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.") from error
    except (ValueError, csv.Error) as error:
        cause = str(error).rstrip(".\n") if content.strip() else "it is empty"
        raise _not_a_table(path, cause) from error
    cells.index += 1
    texts = _under_header(path, _filled(path, cells))
    if b";" in io.BytesIO(content).readline():
        _refuse_grouping(texts)
    return texts


def _filled(path: Path, cells: pd.DataFrame) -> pd.DataFrame:
    """Without the rows and columns that hold nothing."""
    filled = cells.apply(
        lambda column: column.isin(
            [text for text in column.dropna().unique() if text.strip(" \t\xa0-")]
        )
    )
    cells = cells.drop(index=cells.index[~filled.any(axis=1)], columns=cells.columns[~filled.any()])
    if len(cells) < 2 or len(cells.columns) < 2:
        raise _not_a_table(path, "it has no rows" if len(cells) < 2 else "it has one column")
    if (short := cells.isna().any(axis="columns")).any():
        raise _not_a_table(path, f"row {short.idxmax()} has fewer cells than the first")
    return cells


def _refuse_grouping(texts: pd.DataFrame) -> None:
    """Where semicolons part the cells, 36.828 is as likely to be thousands as a fraction."""
    for name in texts.columns:
        dotted = [text for text in texts[name].unique() if "." in text]
        if dotted and all(map(_GROUPED.fullmatch, dotted)):
            raise InputError(
                f"{name} has {dotted[0]!r}, whose point may mark decimals or thousands. "
                "Save the file with commas between cells and no thousands separators."
            )


def _under_header(path: Path, cells: pd.DataFrame) -> pd.DataFrame:
    header, body = cells.iloc[0].str.strip(), cells.iloc[1:]
    if (header.iloc[1:] == "").any():  # only a saved index comes without a name
        raise _not_a_table(path, f"row {cells.index[0]} does not name every column")
    if (twice := header.duplicated()).any():
        raise _not_a_table(path, f"two columns are called {header[twice].iloc[0]!r}")
    if (again := body.eq(cells.iloc[0]).all(axis="columns")).any():
        raise _not_a_table(path, f"row {again.idxmax()} repeats the column names")
    return body.set_axis(header.replace("", "Unnamed: 0").tolist(), axis="columns")


def _not_a_table(path: Path, cause: str) -> InputError:
    return InputError(
        f"{path} is not a plain table: {cause}. "
        "It needs the column names in its first row, one row a case, and no title or notes."
    )


def parse(texts: Texts, categorical: bool = False) -> "pd.Series[Any]":
    """A column as booleans, numbers or words, whichever it holds. `categorical` allows a mix."""
    written = {text for text in texts.unique() if _key(text) not in _NOT_A_NUMBER}
    numbers = sum(_number(text) is not None for text in written)
    if {_key(text) for text in written} <= _BOOLEANS.keys() or numbers == len(written):
        return as_numbers(texts) if written else _as_words(texts)
    dressed = all(_number(text) is not None or _DRESSED.fullmatch(text.strip()) for text in written)
    amounts = dressed or numbers > max(_FEW_NUMBERS, len(written) / 2)
    return as_numbers(texts) if amounts and not categorical else _as_words(texts)


def as_numbers(texts: Texts) -> "pd.Series[Any]":
    """A column of numbers or booleans. A comma is a decimal mark if it can be nothing else."""
    written = [text for text in texts.unique() if _key(text) not in _NOT_A_NUMBER]
    commas = any("," in text and not _GROUPED.fullmatch(text) for text in written)
    marks = str.maketrans(",.", ".,") if commas else {}
    meanings = {text: _literal(text.translate(marks)) for text in written}
    if strays := [text for text, meaning in meanings.items() if meaning is None]:
        raise InputError(
            f"{texts.name} holds numbers, but row {texts.eq(strays[0]).idxmax()} has "
            f"{strays[0]!r}. Write plain numbers such as 1234.5, and leave unknown ones blank."
        )
    return _translate(texts, meanings)


def as_known(texts: Texts, known: Collection[Value]) -> "pd.Series[Any]":
    """A column as a model saw it: "NA" is a category if the model has one, and missing if not."""
    meanings = {text: match(text, known) for text in texts.unique()}
    for text, meaning in meanings.items():
        if meaning is None and _key(text) not in _NOT_A_NUMBER:
            literal = None if any(isinstance(each, str) for each in known) else _literal(text)
            meanings[text] = text.strip() if literal is None else literal
    return _translate(texts, meanings)


def match(text: str, known: Iterable[Value]) -> Value:
    """The one known value that `text` spells, but for case and spaces; else None."""
    values = list(known)
    if text in values:
        return text
    literal, key = _literal(text), _key(text)
    close = [
        each for each in values if (_key(each) == key if isinstance(each, str) else each == literal)
    ]
    return close[0] if len(close) == 1 else None


def _as_words(texts: Texts) -> "pd.Series[Any]":
    """Spellings that differ only in case or spaces become the commonest. Letters are codes."""
    spellings: dict[str, str] = {}
    meanings = {}
    for text, _ in Counter(texts).most_common():
        if (key := _key(text)) not in _MISSING:
            tidy = " ".join(text.split())
            meanings[text] = spellings.setdefault(key, tidy) if len(key) > 1 else tidy
    return _translate(texts, meanings)


def _translate(texts: Texts, meanings: Mapping[str, Value]) -> "pd.Series[Any]":
    codes, distinct = texts.factorize()
    values = [np.nan if (meaning := meanings.get(text)) is None else meaning for text in distinct]
    return pd.Series(values, name=texts.name).take(codes).set_axis(texts.index)


def _key(text: str) -> str:
    return " ".join(text.split()).casefold()


def _literal(text: str) -> Value:
    return _BOOLEANS.get(_key(text), _number(text))


def _number(text: str) -> float | None:
    if not _NUMBER.fullmatch(text := text.strip().replace("\u2212", "-")):
        return None
    return int(text) if text.lstrip("+-").isdigit() else float(text)
