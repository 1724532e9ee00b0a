import pytest

from arguendo.argumentation import parse, read
from arguendo.errors import InputError

CHAINS = [
    "p af 3\n1 2\n2 3\n",
    "# a chain\n\n p  af\t3 \n# 3 1\n1\t2\n\n 2 3",
    "arg(1).\narg(2).\narg(3).\natt(1,2).\natt(2,3).\n",
    '% a chain\natt( 1 , "2" ) . arg(1). arg("2").\n%* att(3,1).\n*% arg(3). att("2",\n3). % end',
    "1\n2\n3\n#\n1 2\n2 3\n",
    "1 the first\n2 the second\n\n3\n # \n1 2 rebuts it\n2 3",
]


@pytest.mark.parametrize("text", CHAINS)
@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_the_format_is_told_from_the_content(tmp_path, text, mark, newline):
    path = tmp_path / "framework.txt"
    path.write_bytes((mark + text.replace("\n", newline)).encode())
    framework = read(path)
    assert framework.arguments == ("1", "2", "3")
    assert framework.attacks == (("1", "2"), ("2", "3"))


@pytest.mark.parametrize("text", ["p af 0", "#\n", "% nothing\n"])
def test_a_framework_may_be_empty(text):
    assert parse(text).arguments == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# c\np af", "line 2: expected `p af N`"),
        ("p af -1", "line 1: expected `p af N`"),
        ("p af 99999999999", "line 1: expected at most 2,000,000 arguments"),
        ("p af " + "9" * 5000, "line 1: expected at most"),
        ("p af 2\n1 2\n1 3", "line 3: .* from 1 to 2, but found '1 3'"),
        ("p af 2\n0 1", "line 2"),
        ("p af 2\n\n1", "line 3"),
        ("p af 2\n1 2 1", "line 2"),
        ("p af 2\np af 2", "line 2"),
        ("arg(a).\n\narg(b)\narg(c).", r"line 3: .* found 'arg\(b\)'"),
        ("arg(a).\natt(a,b).", "line 2: expected arguments that"),
        ('arg(a).\n#include "other.lp".', "line 2"),
        ("arg(a).\narg(b) :- arg(a).", "line 2"),
        ("arg(a).\n%* never closed\narg(b).", "line 2"),
        ("arg(a).\narg(1..3).", "line 2"),
        ("arg(a).\narg(b;c).", "line 2"),
        ("a\nb\n#\na c", "line 4: .* listed above"),
        ("a\nb\n#\na", "line 4"),
        ("a\nb\na b\n#\nb a", "line 3: expected a new argument"),
        ("title\np af 2\n#\n1 2", "line 4"),
        ("a\nb\nc d", "line 1: not a framework"),
        ("", "line 1: not a framework"),
    ],
)
def test_malformed_input_is_refused_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    path = tmp_path / "latin.apx"
    with pytest.raises(InputError, match=r"latin\.apx: No such file"):
        read(path)
    path.write_bytes("arg(a).\narg(é).".encode("latin-1"))
    with pytest.raises(InputError, match=r"latin\.apx: line 2: not UTF-8"):
        read(path)
