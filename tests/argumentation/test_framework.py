import subprocess
import sys
from dataclasses import dataclass
from itertools import islice

import pytest

from arguendo.argumentation import Framework, Label, TimeLimitError
from arguendo.errors import InputError
from tests.argumentation.hard import coins, pigeonhole


@dataclass(frozen=True)
class Claim:
    text: str


def test_arguments_are_any_hashable_data():
    a, b, c = Claim("a). :- a. %"), None, (1, "#include")
    framework = Framework([a, b, c], [(a, b), (b, c), (c, c)])
    assert framework.labelling() == {a: Label.IN, b: Label.OUT, c: Label.UNDECIDED}
    assert list(framework.extensions("preferred")) == [{a}]


def test_repeats_count_once():
    framework = Framework("aba", ["ab", "ab", "bb"])
    assert framework.arguments == ("a", "b")
    assert framework.attacks == (("a", "b"), ("b", "b"))
    assert framework.attackers("b") == ("a", "b")


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda f: Framework("a", ["az"]), "'z' is not one"),
        (lambda f: f.attackers("z"), "'z' is not one"),
        (lambda f: f.credulous("z", "stable"), "'z' is not one"),
        (lambda f: f.extensions("naive"), "use one of grounded, complete"),
        (lambda f: f.extension("stable", time_limit=0), "positive"),
        (lambda f: f.extension("stable", time_limit=float("nan")), "positive"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(ask, cause):
    with pytest.raises(InputError, match=cause):
        ask(Framework("ab", ["ab"]))


def test_running_out_of_time_is_not_a_no():
    assert pigeonhole(3).extension("stable", time_limit=60) is None
    with pytest.raises(TimeLimitError, match=r"0\.1 s"):
        pigeonhole().extension("stable", time_limit=0.1)


@pytest.mark.parametrize("semantics", ["complete", "preferred", "stable", "stage"])
def test_extensions_come_one_at_a_time_until_the_limit(semantics):
    assert len(set(islice(coins().extensions(semantics), 5))) == 5
    with pytest.raises(TimeLimitError):
        list(coins().extensions(semantics, time_limit=0.05))


@pytest.mark.parametrize("semantics", ["preferred", "semi-stable", "stage"])
def test_acceptance_does_not_try_every_choice_that_has_no_bearing(semantics):
    noise = coins()
    attacks = [*noise.attacks, "ab", "ba", "ac", "bc", "cd", "ee"]
    framework = Framework([*noise.arguments, *"abcde"], attacks)
    assert framework.sceptical("d", semantics, time_limit=30)


def test_a_long_chain_needs_no_recursion():
    chain = Framework(range(5001), [(i, i + 1) for i in range(5000)])
    assert chain.labelling()[5000] == Label.IN
    assert chain.extension("ideal") == set(range(0, 5001, 2))
    assert chain.to_svg().count("<g>") == 5001


def test_importing_loads_nothing_heavy():
    code = "import sys, arguendo.argumentation; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "clingo" in loaded
    assert not {"numpy", "pandas", "networkx", "sklearn"} & set(loaded)
