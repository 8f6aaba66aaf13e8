"""The option --prior."""

import pytest
from support.priors import ScriptedPrior
from support.things import view_of

from grounded_lang_ros import Learner
from grounded_lang_ros.cli import up
from grounded_lang_ros.learning.informed import method
from grounded_lang_ros.nodes.bringup.processes import Processes


@pytest.fixture
def started(monkeypatch):
    """Fills with the nodes that a command would start."""
    nodes = {}
    monkeypatch.setattr(Processes, "start", lambda _, planned, *__: nodes.update(planned))
    monkeypatch.setattr(up, "run_until_stopped", lambda *_: None)
    return nodes


@pytest.mark.parametrize("command", [["up"], ["demo", "--console"]])
def test_the_learner_is_given_the_prior_only_with_the_option(run, started, command):
    run(*command)
    assert "prior" not in started["learner"]
    run(*command, "--prior")
    assert started["learner"]["prior"] is True


def test_the_scripted_demo_refuses_the_option(run):
    assert "--prior goes with --console" in run("demo", "--prior", status=1)


def test_learn_has_the_prior_look_so_that_the_next_start_need_not(run, folder, monkeypatch):
    prior = ScriptedPrior({view_of("red", "cube"): ("red", {"cube": 0.99})})
    monkeypatch.setattr(method, "default_prior", lambda: prior)
    run("learn", folder, "--memory", "words.db", "--prior")
    assert prior.looks == 2
    run("words", "--memory", "words.db")
    with Learner("words.db", prior=prior) as learner:
        assert learner.words() and prior.looks == 2
