"""Weights as bars: of one case's values, or of the features over many cases."""

from arguendo.dialogue import answers as a
from arguendo.dialogue.survey import survey
from arguendo.engine.case import Case
from arguendo.language.picturing.canvas import GREY, SMALL, WIDTH, Canvas, Picture, colour, titled
from arguendo.language.speaking.words import Words, capital, percent
from arguendo.schema import Value

MOST_BARS = 6
THICKNESS, GAP = 10, 9
# Where exact figures may not be given, a bar has one of this many lengths.
GRADES = 3


def contributions(w: Words, case: Case, coarse: bool) -> Picture | None:
    """Bars to the right push toward the desired outcome or, among several, toward the case's.

    A hidden feature has no bar, as its length would tell of its value.
    """
    outcomes = [each.value for each in case.schema.outcomes]
    toward = case.schema.desired if len(outcomes) == 2 else case.outcome
    ranked = sorted(survey(case).contributions(toward).items(), key=lambda pair: -abs(pair[1]))
    named = MOST_BARS + (len(ranked) == MOST_BARS + 1)  # one that is left over is no "rest"
    rows = [(_fact(w, case, name), weight) for name, weight in ranked[:named] if weight]
    if not rows:
        return None
    if rest := sum(weight for _, weight in ranked[named:]):
        rows.append((w("picture.rest"), rest))
    heaviest = max(abs(weight) for _, weight in rows)
    shares = [(label, weight / heaviest) for label, weight in rows]
    if coarse:
        shares = [(label, _grade(share) / GRADES * _sign(share)) for label, share in shares]
    other = next(each for each in outcomes if each != toward) if len(outcomes) == 2 else None
    title = w("picture.contributions_shown" if w.schema.withheld else "picture.contributions")
    return _two_sided(w, titled(w, case, title), shares, toward, other)


def _two_sided(
    w: Words, title: str, shares: list[tuple[str, float]], toward: Value, other: Value
) -> Picture:
    sides = {1: w("picture.toward", outcome=w.option(toward))}
    sides[-1] = (
        w("picture.away", outcome=w.option(toward))
        if other is None
        else w("picture.toward", outcome=w.option(other))
    )
    colours = {1: colour(w.schema, toward), -1: colour(w.schema, other)}
    canvas, middle = Canvas(), WIDTH / 2
    bottoms = []
    for sign, left in (-1, 0), (1, middle):
        canvas.y = 2
        canvas.add("circle", cx=left + 5, cy=11, r=5, fill=colours[sign])
        canvas.write(capital(sides[sign]), left + 14, left + middle, size=SMALL)
        bottoms.append(canvas.y)
    canvas.y = max(bottoms) + GAP
    for label, share in shares:
        canvas.write(label)
        length = max(abs(share) * middle, 1.5)
        _bar(canvas, middle - length if share < 0 else middle, length, colours[_sign(share)])
        canvas.line(f"M{middle} {canvas.y - GAP + 3}v{-THICKNESS - 5}")
    lines = (
        w(f"picture.weight_{_grade(share)}", label=label, side=sides[_sign(share)])
        for label, share in shares
    )
    return canvas.picture("contributions", title, lines)


def ranking(w: Words, answer: a.Ranking) -> Picture | None:
    shares = {name: share for name, share in answer.shares.items() if share}
    if len(shares) < 2:
        return None
    canvas, lines = Canvas(), []
    for name, share in shares.items():
        lines.append(capital(w("picture.fact", label=w.label(name), value=percent(share))))
        canvas.write(lines[-1])
        _bar(canvas, 0, WIDTH * share / max(shares.values()), colour(w.schema, w.schema.desired))
    return canvas.picture("ranking", w("picture.ranking"), lines)


def _bar(canvas: Canvas, left: float, length: float, fill: str) -> None:
    size = {"y": canvas.y + 2, "height": THICKNESS, "rx": 2}
    canvas.add("rect", x=0, width=WIDTH, fill=GREY, fill_opacity="0.12", **size)
    canvas.add("rect", x=left, width=length, fill=fill, **size)
    canvas.y += 2 + THICKNESS + GAP


def _fact(w: Words, case: Case, name: str) -> str:
    return capital(w("picture.fact", label=w.label(name), value=w.brief(name, case.values[name])))


def _grade(share: float) -> int:
    return min(int(abs(share) * GRADES) + 1, GRADES)


def _sign(share: float) -> int:
    return -1 if share < 0 else 1
