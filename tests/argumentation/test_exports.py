import re
import sys
from itertools import combinations
from xml.etree import ElementTree

import clingo
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arguendo.argumentation import Framework, parse
from arguendo.errors import ArguendoError

FRAMEWORK = Framework("abcde", ["ba", "cb", "de", "ed", "ee"])
AWKWARD = ['"]; x -> y', "</text><script>", "a). arg(b", "\\", "\\N &amp;", "not", "007", "", "\0"]
captions = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=80), min_size=5, max_size=5).map(
    lambda texts: dict(zip("abcde", texts, strict=True)).get
)


def test_networkx_gets_the_arguments_with_captions_and_labels():
    graph = FRAMEWORK.to_networkx(str.upper)
    assert graph.nodes["b"] == {"caption": "B", "label": "out"}
    assert set(graph.edges) == set(FRAMEWORK.attacks)


def test_without_networkx_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)
    with pytest.raises(ArguendoError, match=r"pip install 'arguendo\[networkx\]'"):
        FRAMEWORK.to_networkx()


@given(captions)
def test_apx_keeps_the_graph_for_clingo_and_for_the_reader(caption):
    text = FRAMEWORK.to_apx(caption)
    control = clingo.Control()
    control.add(text)
    control.ground()
    assert len(control.symbolic_atoms) == 10
    copy = parse(text)
    original = dict(zip(copy.arguments, FRAMEWORK.arguments, strict=True))
    assert tuple((original[a], original[b]) for a, b in copy.attacks) == FRAMEWORK.attacks


def test_apx_names_read_back_as_they_were():
    names = (*AWKWARD[:-1], "two\nlines", "Âge", "plain")
    assert parse(Framework(names, []).to_apx()).arguments == names


@given(captions)
def test_a_caption_cannot_leave_its_string_in_dot(caption):
    def skeleton(source):
        return re.sub(r'"(?:[^"\\]|\\["\\n])*"', "", source)

    assert skeleton(FRAMEWORK.to_dot(caption)) == skeleton(FRAMEWORK.to_dot())


def test_dot_shows_labels_and_attacks():
    source = FRAMEWORK.to_dot()
    assert '1 [label="OUT\\nb"' in source
    assert re.findall(r"(\d) -> (\d)", source) == [tuple(p) for p in ("10", "21", "43", "34", "44")]


@given(captions)
def test_a_caption_is_only_text_in_svg(caption):
    groups = ElementTree.fromstring(FRAMEWORK.to_svg(caption)).findall("{*}g")
    assert [group[1].text for group in groups] == ["IN", "OUT", "IN", "UNDECIDED", "UNDECIDED"]
    for argument, group in zip(FRAMEWORK.arguments, groups, strict=True):
        assert all(element.tag.endswith("}text") and not len(element) for element in group[1:])
        if caption(argument).isprintable():
            shown = "".join(element.text for element in group[2:])
            assert shown.replace(" ", "") == caption(argument).replace(" ", "")


@given(st.sets(st.tuples(st.integers(0, 7), st.integers(0, 7))))
def test_boxes_stay_apart_and_each_attack_has_a_head_on_its_target(attacks):
    framework = Framework(range(8), attacks)
    picture = ElementTree.fromstring(framework.to_svg(lambda n: "word " * 4 * n))
    boxes = [
        [float(rect.get(key)) for key in ("x", "y", "width", "height")]
        for rect in picture.findall("{*}g/{*}rect")
    ]
    for (x1, y1, w1, h1), (x2, y2, w2, h2) in combinations(boxes, 2):
        assert x1 + w1 < x2 or x2 + w2 < x1 or y1 + h1 < y2 or y2 + h2 < y1
    heads = [path.get("d") for path in picture.findall("{*}path") if path.get("fill") != "none"]
    tips = [[float(n) for n in re.findall(r"[\d.]+", head)[:2]] for head in heads]
    hits = [sum(u in (x, x + w) and y < v < y + h for u, v in tips) for x, y, w, h in boxes]
    assert hits == [len(framework.attackers(argument)) for argument in range(8)]
