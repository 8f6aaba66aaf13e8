import os
import pty
import subprocess

import pytest
from support.memories import COMMAND, texts
from support.ros import running
from support.things import LESSON, teach

from grounded_lang_ros import Learner


@pytest.fixture(params=["file", "robot"])
def place(request, tmp_path):
    """Yield the options that name a taught memory, and a function that counts its descriptions."""
    with Learner(path := tmp_path / "m.db") as learner:
        teach(learner, speaker="Ana")
        learner.tell("red cube", "un cubo rojo", speaker="Ana")
    if request.param == "file":
        yield ["--memory", path], lambda: len(texts(path))
        return
    with running(learner={"memory": str(path)}) as nodes:
        nodes.call("words")
        yield ["--namespace", nodes.namespace], lambda: nodes.call("descriptions").total


def at_a_terminal(arguments, typed):
    keyboard, terminal = pty.openpty()
    try:
        os.write(keyboard, typed.encode())
        return subprocess.run([*COMMAND, *arguments], stdin=terminal, capture_output=True, text=True, timeout=120)
    finally:
        os.close(keyboard)
        os.close(terminal)


def test_a_slip_or_an_option_that_would_be_ignored_forgets_nothing(run, place):
    where, count = place
    for options, cause in [
        (["--since", "2072-01-02"], "future"),
        (["--since", "1927-01-02"], "1970"),
        (["--description", "9" * 30], "not a description's id"),
        (["--description", "0"], "not a description's id"),
        (["--word", "red", "--word", "blue"], "give it once"),
        (["--speaker", "Ana", "--language", ""], "empty"),
        (["--speaker", "Ana", "--memory", "m.db", "--namespace", "/other"], "not allowed"),
    ]:
        assert cause in run("forget", *options, *where, status=2)
    assert "xx" in run("forget", "--speaker", "Ana", "--language", "xx", *where, status=1)
    assert count() == len(LESSON) + 1


def test_a_script_is_shown_what_goes_and_a_language_narrows_it(run, place):
    where, count = place
    output = run("forget", "--speaker", "Ana", "--language", "en", *where)
    assert "this is a yellow banana" in output and "cubo" not in output
    assert count() == 1


def test_at_a_terminal_more_than_one_sentence_needs_a_yes(place):
    where, count = place
    for typed in ("\n", "no\n", "\x04"):
        refused = at_a_terminal(["forget", "--speaker", "Ana", *where], typed)
        assert refused.returncode == 1 and "un cubo rojo" in refused.stderr
    assert count() == 6
    for options, typed, left in [
        (["--description", "2"], "", 5),
        (["--object", "red cube"], "y\n", 3),
        (["--speaker", "Ana", "--yes"], "", 0),
    ]:
        assert at_a_terminal(["forget", *options, *where], typed).returncode == 0
        assert count() == left
