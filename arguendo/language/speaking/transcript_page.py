"""A transcript's page, and the forms that it is shown in. All that it holds is text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

_MARKUP = re.compile(r"[\\`*_\[\]~]|&(?=#?\w+;)|^[#>+=-]|:(?=//)|(?<=www)\.")
_TAG = re.compile(r"<(?=[^\s=\d])|<(?=\S*@)")
# Control codes, line breaks, overrides of the writing direction, and halves of characters
_UNSHOWN = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")

_HTML = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
@page {{ margin: 16mm }}
body {{ font: 1rem/1.4 Georgia, serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem }}
h1 {{ font-size: 1.6em; margin: 0 }}
h2 {{ font-size: 1.05em; margin: 1em 0 .3em; border-bottom: 1px solid #999; break-after: avoid }}
ul {{ margin: 0; padding-left: 1.3em; white-space: normal }}
li {{ margin: .15em 0; white-space: pre-wrap; overflow-wrap: anywhere; break-inside: avoid }}
@media print {{ body {{ font: 9.5pt/1.3 Georgia, serif; max-width: none; margin: 0; padding: 0 }} }}
</style>
<main>
<h1>{title}</h1>
{sections}
</main>
</html>
"""


@dataclass(frozen=True)
class Entry:
    text: str
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Section:
    heading: str
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Page:
    title: str
    sections: tuple[Section, ...]

    def lines(self) -> Iterator[str]:
        """Plain text, without the title."""
        for section in self.sections:
            yield _shown(section.heading)
            for entry in section.entries:
                yield f"  {_shown(entry.text)}"
                yield from (f"    {_shown(note)}" for note in entry.notes)

    def markdown(self) -> str:
        lines = [f"# {_markdown(self.title)}"]
        for section in self.sections:
            lines.append(f"\n## {_markdown(section.heading)}\n")
            for entry in section.entries:
                lines.append(f"- {_markdown(entry.text)}")
                lines += (f"  - {_markdown(note)}" for note in entry.notes)
        return "\n".join(lines) + "\n"

    def html(self) -> str:
        sections = (f"<h2>{_html(e.heading)}</h2>\n{_list(e.entries)}" for e in self.sections)
        return _HTML.format(title=_html(self.title), sections="\n".join(sections))


def _shown(text: str) -> str:
    return _UNSHOWN.sub(" ", text)


def _markdown(text: str) -> str:
    """No link, tag, list or emphasis comes of people's words or a table's values."""
    escaped = _MARKUP.sub(r"\\\g<0>", _shown(text).lstrip())
    return _TAG.sub("&lt;", _NUMBERED.sub(r"\1\\\2", escaped))


def _html(text: str) -> str:
    return escape(_shown(text), quote=False)


def _list(entries: tuple[Entry, ...]) -> str:
    items = (f"<li>{_html(e.text)}{_list(tuple(map(Entry, e.notes)))}</li>\n" for e in entries)
    return f"<ul>{''.join(items)}</ul>" if entries else ""
