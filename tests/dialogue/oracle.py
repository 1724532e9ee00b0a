"""The verdict by brute force, from the rules of arguing alone: no framework and no search."""

from arguendo.dialogue.moves import Ground
from tests.dialogue.toy import FORBIDDEN, POLICY, VALUES, forced, predict


def verdict(record, objections, rulings):
    """`rulings` maps an objection to whether it was upheld."""
    record, outcome = dict(record), predict(record)
    contested, firmly = _contested(objections, rulings)
    corrections = [each for each in objections if each.ground is Ground.WRONG_DATA]

    def matter(*states):
        chosen = [each for each in corrections if rulings.get(each) in states]
        corrected = record | {name: value for each in chosen for name, value in each.changes}
        return not (predict(corrected) == outcome and forced(corrected, contested))

    # A fault of the decision itself is True if established, None if open, and False if rejected.
    states = {rulings.get(each) for each in corrections} - {False}
    faults = [state for state in states if matter(state, True)]
    for each in objections:
        if each.ground is Ground.CIRCUMSTANCE or _treated_unlike(record, each, contested):
            faults.append(rulings.get(each))
        elif each.ground is Ground.REVERSAL and _worse_wins(record, each):
            faults.append("expected" in POLICY.get(each.feature, {}) or rulings.get(each))

    if True in faults or not forced(record, firmly):
        return "defeated"
    return "undecided" if None in faults or not forced(record, contested) else "stands"


def _contested(objections, rulings):
    contested, firmly = set(), set()
    for each in objections:
        policy = POLICY.get(each.feature, {})
        if each.ground is Ground.PROTECTED and not policy.get("permitted"):
            contested |= FORBIDDEN
            firmly |= FORBIDDEN
        elif each.ground is Ground.IRRELEVANT and "grounds" not in policy:
            contested |= set() if rulings.get(each) is False else {each.feature}
            firmly |= {each.feature} if rulings.get(each) else set()
    return contested, firmly


def _treated_unlike(record, objection, contested):
    if objection.ground is not Ground.SIMILAR_CASE:
        return False
    theirs = dict(objection.changes)
    suspect = {name: theirs[name] for name in theirs if name in contested | FORBIDDEN}
    return predict(record) not in (predict(record | theirs), predict(record | suspect))


def _worse_wins(record, objection):
    name, own = objection.feature, record[objection.feature]
    if POLICY.get(name, {}).get("expected", objection.better) != objection.better:
        return False
    worse = {"up": own.__gt__, "down": own.__lt__, None: own.__ne__}[objection.better]
    return any(predict(record | {name: each}) == "yes" for each in VALUES[name] if worse(each))
