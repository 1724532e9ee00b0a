import signal
import subprocess
import sys
import time
from functools import partial

import pytest
from typer.testing import CliRunner

from arguendo.cli import app
from arguendo.errors import InputError
from tests.argumentation.hard import pigeonhole

EXAMPLE = "p af 5\n1 2\n2 4\n4 5\n5 4\n5 5\n"
COMMAND = [sys.executable, "-m", "arguendo", "solve"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "framework"


def solve(*options):
    return CliRunner().invoke(app, ["solve", *map(str, options)], catch_exceptions=False).stdout


@pytest.mark.parametrize(
    ("text", "question", "output"),
    [
        (EXAMPLE, "DC-ST -a 4", "YES\nw 1 3 4\n"),
        (EXAMPLE, "DC-CO -a 5", "NO\n"),
        (EXAMPLE, "DS-PR -a 4", "YES\n"),
        (EXAMPLE, "DS-CO -a 4", "NO\nw 1 3\n"),
        (EXAMPLE, "SE-ID", "w 1 3 4\n"),
        ("p af 1\n1 1", "SE-PR", "w\n"),
        ("p af 1\n1 1", "SE-ST", "NO\n"),
        ("p af 1\n1 1", "EE-ST", "NO\n"),
        ("p af 1\n1 1", "DS-ST -a 1", "YES\n"),
        ('arg("two words"). arg(b).', "SE-GR", 'w "two words" b\n'),
    ],
)
def test_answers_are_worded_as_iccma_asks(file, text, question, output):
    file.write_text(text)
    assert solve("-f", file, "-p", *question.split()) == output


def test_enumerating_gives_a_line_an_extension(file):
    file.write_text(EXAMPLE)
    assert sorted(solve("-f", file, "-p", "EE-CO").splitlines()) == ["w 1 3", "w 1 3 4"]


def test_every_listed_problem_is_answered(file):
    file.write_text("p af 1")
    tasks = solve("--problems").strip("[]\n").split(",")
    assert len(tasks) == 28
    for task in tasks:
        assert solve("-p", task, "-f", file, "-a", 1) in ("w 1\n", "YES\n", "YES\nw 1\n")


def test_with_no_arguments_it_names_itself(monkeypatch):
    monkeypatch.setattr("importlib.metadata.version", {"arguendo": "1.2"}.get)
    assert solve() == "Arguendo 1.2\nThe Arguendo authors\n"


@pytest.mark.parametrize(
    ("options", "cause"),
    [("-p SE-XX", "not a task"), ("-p DC-CO", "-a"), ("-p DC-CO -a 9", "'9'"), ("", "-p and -f")],
)
def test_an_incomplete_question_is_refused(file, options, cause):
    file.write_text(EXAMPLE)
    with pytest.raises(InputError, match=cause):
        solve("-f", file, *options.split())


def test_a_time_limit_ends_in_an_error_and_no_answer(file):
    file.write_text(pigeonhole().to_apx())
    command = [*COMMAND, "-p", "SE-ST", "-f", file, "--time-limit", "0.1"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == "arguendo: no answer within 0.1 s: raise the time limit\n"


def test_ctrl_c_ends_a_search_quietly():
    command = [*COMMAND, "-p", "SE-ST", "-f", "/dev/stdin", "--time-limit", "60"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    with subprocess.Popen(command, **pipes, text=True, preexec_fn=heed) as process:
        # More than a pipe holds, so that the write returns only once the command is reading.
        process.stdin.write(pigeonhole().to_apx() + "\n" * 2**20)
        process.stdin.close()
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=20) == 130
        assert process.stdout.read() + process.stderr.read() == ""
