"""Write a framework as DOT or APX. A caption is always quoted, so it stays text."""

import re
import textwrap
from collections import Counter
from collections.abc import Sequence

from arguendo.argumentation.graph import Graph
from arguendo.argumentation.grounded import Label

# Fill and outline. The label is also written out, so nothing rests on colour.
COLOURS = {
    Label.IN: ("#e3f4e6", "#1b6e34"),
    Label.OUT: ("#fbe7e5", "#a82a22"),
    Label.UNDECIDED: ("#fdf4d7", "#7a5c00"),
}
LINE_LENGTH = 28

_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_PLAIN_TERM = re.compile(r"(?!not$)[a-z][A-Za-z0-9_]*|0|[1-9][0-9]{0,8}")


def printable(caption: str) -> str:
    """With a space for each character that XML or a terminal can't take."""
    return _UNPRINTABLE.sub(" ", caption)


def wrap(caption: str) -> list[str]:
    return [line for part in caption.split("\n") for line in textwrap.wrap(part, LINE_LENGTH)]


def quoted(text: str) -> str:
    """A string literal, which clingo and Graphviz spell alike."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def dot(graph: Graph, captions: Sequence[str], labels: Sequence[Label]) -> str:
    lines = ["rankdir=RL", 'node [shape=box, style="rounded,filled", fontname="sans-serif"]']
    for a, label in enumerate(labels):
        fill, outline = COLOURS[label]
        # Graphviz reads HTML entities even in a quoted label.
        text = quoted("\n".join([label.upper(), *wrap(captions[a])]).replace("&", "&amp;"))
        lines.append(f'{a} [label={text}, fillcolor="{fill}", color="{outline}"]')
    lines += [f"{b} -> {a}" for a, sources in graph.items() for b in sources]
    return "digraph {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def apx(graph: Graph, captions: Sequence[str]) -> str:
    terms = [name if _PLAIN_TERM.fullmatch(name) else quoted(name) for name in _distinct(captions)]
    facts = [f"arg({term}).\n" for term in terms]
    facts += [f"att({terms[b]},{terms[a]}).\n" for a, sources in graph.items() for b in sources]
    return "".join(facts) or "% no arguments\n"


def _distinct(captions: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for caption in captions:
        name = caption
        while name in names:
            repeats[caption] += 1
            name = f"{caption} ({repeats[caption] + 1})"
        names[name] = None
    return list(names)
