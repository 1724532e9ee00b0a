"""The one table that says how each kind of answer is put into words."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from arguendo.dialogue import answers as a
from arguendo.dialogue import box_answers as b
from arguendo.dialogue import findings as f
from arguendo.dialogue.following import Feeds, Follows, WorkedOut
from arguendo.dialogue.minutes import Minutes
from arguendo.language.speaking import (
    boxes,
    disputes,
    explanations,
    findings,
    following,
    groups,
    steering,
    transcript,
    understanding,
)
from arguendo.language.speaking.explanations import Sentences
from arguendo.language.speaking.words import Words, capital

_TELLERS: Mapping[type[a.Answer], Callable[[Words, Any], Sentences]] = {
    a.Decided: explanations.decided,
    a.Overruled: explanations.overruled,
    a.Record: explanations.record,
    a.Factors: explanations.factors,
    a.Way: explanations.way,
    a.NoWay: explanations.no_way,
    a.Supposed: explanations.supposed,
    a.Weight: explanations.weight,
    a.Turning: explanations.turning,
    a.Trending: explanations.trending,
    a.Sure: explanations.sure,
    a.Fairness: explanations.fairness,
    a.Sufficient: explanations.sufficient,
    a.Path: explanations.path,
    a.Tree: explanations.tree,
    a.Similar: explanations.similar,
    Follows: following.follows,
    Feeds: following.feeds,
    WorkedOut: following.worked_out,
    b.Estimated: boxes.estimated,
    b.OtherLabel: boxes.labelled,
    b.Tuned: boxes.tuned,
    b.LocalTree: boxes.tree,
    b.LocalRule: boxes.rule,
    b.Examples: boxes.examples,
    b.Regrouped: boxes.regrouped,
    a.Group: groups.group,
    a.Shares: groups.shares,
    a.Ranking: groups.ranking,
    a.Leaning: groups.leaning,
    a.Likelihood: groups.likelihood,
    a.Scored: groups.scored,
    a.Described: groups.described,
    a.Surveyed: groups.surveyed,
    f.Listed: findings.listed,
    f.Altered: findings.altered,
    f.RowFactors: findings.row_factors,
    f.RowWay: findings.row_way,
    f.Labelled: findings.labelled,
    f.Measured: findings.measured,
    f.Confused: findings.confused,
    f.Weak: findings.weak,
    f.Interacting: findings.interacting,
    f.Defined: findings.defined,
    a.Argued: disputes.argued,
    a.Repeated: disputes.repeated,
    a.Insisted: disputes.insisted,
    a.Accepted: disputes.accepted,
    a.Defence: disputes.defence,
    a.Openings: disputes.openings,
    a.Appealed: steering.appealed,
    a.Question: understanding.question,
    a.Marked: understanding.marked,
    a.Learnt: understanding.learnt,
    a.Decisive: understanding.decisive,
    a.Generalised: understanding.generalised,
    a.Mind: understanding.mind,
    a.Revised: understanding.revised,
    a.Levelled: understanding.levelled,
    a.Prompt: steering.prompt,
    a.Suggested: steering.suggested,
    a.Unusable: steering.unusable,
    a.Refused: steering.refused,
    a.Remark: steering.remark,
    a.Help: steering.help_,
    a.Again: lambda w, again: iter([speak(w, again.answers)]),
    Minutes: transcript.summary,
}


def speak(w: Words, answers: Iterable[a.Answer]) -> str:
    sentences: list[str] = []
    assuming, answers = None, [*answers]
    if a.Appealed in map(type, answers):  # "that is wrong, so I appeal" needs no offer of one
        answers = [each for each in answers if each != a.REVIEW]
    for answer in answers:
        if isinstance(answer, a.LeadIn):
            assuming = answer
            continue
        voice = w.general if isinstance(answer, a.OfGroup) else w
        for sentence in _TELLERS[type(answer)](voice, answer):
            sentences.append(capital(explanations.assumed(w, assuming, sentence)))
            assuming = None
    # Sentences run on; a block has brought its own line breaks.
    return re.sub(r" \n|\n (?! )", "\n", " ".join(sentences)).strip()
