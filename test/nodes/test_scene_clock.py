import math

import pytest

from grounded_lang_ros.dialogue.status import Refusal
from grounded_lang_ros.nodes.learner.scene_clock import HOLD_S, SceneClock


def test_time_stands_between_a_lessons_steps_and_runs_on_if_the_player_dies(monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 100.0)
    clock = SceneClock()
    assert clock() == 100.0
    clock.step(30.0, hold=True)
    assert [clock.at(now_s) for now_s in (100.0, 101.0, 102.0 + HOLD_S)] == [130.0, 130.0, 132.0]


@pytest.mark.parametrize("elapsed_s", [-1.0, math.nan, math.inf])
def test_a_step_that_would_break_the_clock_is_refused(elapsed_s):
    with pytest.raises(Refusal, match="elapsed_s"):
        SceneClock().step(elapsed_s, hold=True)
