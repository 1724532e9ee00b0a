import pytest

from arguendo import InputError
from arguendo.corpora import reading
from arguendo.schema import plain

CLEAN = "age,rate,city,owner\n30,1.5,Köln,True\n41,,None,False\n52,-20.25,Köln,True\n"
VALUES = {
    "age": [30, 41, 52],
    "rate": [1.5, None, -20.25],
    "city": ["Köln", "None", "Köln"],
    "owner": [True, False, True],
}


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        path = tmp_path / "table.csv"
        path.write_bytes(text.encode(encoding))
        texts = reading.read_text(path)
        return {name: list(map(plain, reading.parse(texts[name]))) for name in texts}

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace("1.5", '"1,5"').replace("-20.25", '"-20,25"'),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\n\n,,,\n"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace(",,", ",NA,"),
        CLEAN.replace(",,", ",?,"),
        CLEAN.replace("True", "TRUE").replace("25,Köln", "25,KÖLN"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, text):
    assert repr(read(text)) == repr(VALUES)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it is empty"),
        ("age,rate\n", "it has no rows"),
        ("Loans of 2026\n" + CLEAN, "no title"),
        ("Loans,,,\n" + CLEAN, "row 1 does not name every column"),
        (CLEAN + "60,2\n", "row 5 has fewer cells"),
        (CLEAN + "60,2,5,Köln,True\n", "Expected 4 fields in line 5"),
        (CLEAN + CLEAN, "row 5 repeats the column names"),
        (CLEAN.replace("rate", "age"), "two columns are called 'age'"),
        ('a,b\n"1,200",x\n900,y\n', "row 2 has '1,200'"),
        ("a,b\n$5,x\n$6,y\n", r"row 2 has '\$5'"),
        ("a;b\n1,5;x\n2.5;y\n", "row 3 has '2.5'"),
        ("a;b\n36.828;x\n900;y\n", "'36.828', whose point may mark decimals or thousands"),
        ("a,b\n" + "".join(f"{n},x\n" for n in [*range(9), "ten"]), "row 11 has 'ten'"),
    ],
)
def test_an_ambiguous_table_is_refused_with_the_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_another_encoding_is_refused(read):
    with pytest.raises(InputError, match="not UTF-8"):
        read(CLEAN, "latin-1")


def test_a_few_numbers_among_words_are_categories(read):
    assert read("a,b\n1,x\n2,x\n3+,x\n")["a"] == ["1", "2", "3+"]


def test_numbers_are_read_exactly(read):
    columns = read(f"a,b\n{2**60 + 1},0.1234567890123456789\n2,103.67\n")
    assert columns == {"a": [2**60 + 1, 2], "b": [0.1234567890123456789, 103.67]}
