import random

import pytest

from arguendo.argumentation import Framework, Label, Semantics, program
from tests.argumentation import textbook


def generate(seed):
    """Up to ten arguments. Mutual attacks and loops are what set the semantics apart."""
    rng = random.Random(seed)
    arguments = range(rng.randint(0, 10))
    attacks = set()
    mutual, loops = rng.random() * 0.7, rng.random() * 0.3
    for _ in range(rng.randint(len(arguments) // 2, len(arguments) * 2)):
        a, b = rng.choices(arguments, k=2)
        attacks |= {(a, b), (b, a)} if rng.random() < mutual else {(a, b)}
    attacks |= {(a, a) for a in arguments if rng.random() < loops}
    return arguments, sorted(attacks)


@pytest.fixture(scope="module")
def samples():
    graphs = map(generate, range(400))
    return [(Framework(*graph), textbook.extensions(*graph)) for graph in graphs]


def check(framework, semantics, expected):
    found = list(framework.extensions(semantics))
    assert set(found) == expected
    assert len(found) == len(expected)
    assert framework.extension(semantics) in (expected or {None})
    for argument in framework.arguments:
        holding = {extension for extension in expected if argument in extension}
        credulous = framework.credulous(argument, semantics)
        assert bool(credulous) == bool(holding)
        assert credulous.witness in (holding or {None})
        sceptical = framework.sceptical(argument, semantics)
        assert bool(sceptical) == (holding == expected)
        assert sceptical.witness in (expected - holding or {None})


@pytest.mark.parametrize("semantics", Semantics)
def test_every_question_is_answered_as_the_definitions_say(samples, semantics):
    for framework, expected in samples:
        check(framework, semantics, expected[semantics])


@pytest.mark.parametrize("semantics", Semantics)
@pytest.mark.parametrize("conflicts", [0, 1, 200])
def test_clingo_answers_alike_with_no_guess_however_soon_it_takes_a_thread(
    samples, semantics, conflicts, monkeypatch
):
    monkeypatch.setattr(program, "_QUICK", conflicts)
    for module in ("searches", "semantics"):
        monkeypatch.setattr(f"arguendo.argumentation.{module}.guess", lambda *_: (set(), False))
    for framework, expected in samples[:50]:
        check(framework, semantics, expected[semantics])


def test_the_labelling_is_the_grounded_extension_and_its_targets(samples):
    for framework, expected in samples:
        (grounded,) = expected["grounded"]
        labels = dict.fromkeys(framework.arguments, Label.UNDECIDED)
        labels |= {b: Label.OUT for a, b in framework.attacks if a in grounded}
        labels |= dict.fromkeys(grounded, Label.IN)
        assert framework.labelling() == labels


def test_the_samples_tell_every_two_semantics_apart(samples):
    answers = {tuple(frozenset(expected[s]) for _, expected in samples) for s in Semantics}
    assert len(answers) == len(Semantics)
