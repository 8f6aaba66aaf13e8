"""Clocks that differ, processes that stand still, and answers that come out of their time."""

import pytest
from support.dialogue import Table
from support.things import teach

from grounded_lang_ros import Learner
from grounded_lang_ros.dialogue.clocks import RemoteClock, Stalls
from grounded_lang_ros.dialogue.retries import RETRY_S, Retries


@pytest.mark.parametrize("ahead_s", [-86400.0, 0.0, 86400.0])
def test_a_message_that_was_held_up_keeps_its_time_whatever_the_other_clock_shows(ahead_s):
    clock = RemoteClock()
    clock.pulse("before a restart", 1e6, 0.0)
    for sent_s, delay_s in enumerate([0.2, 0.001, 0.05]):
        clock.pulse("language", sent_s + ahead_s, sent_s + delay_s)
    assert 3.0 + ahead_s + clock.offset_s("language", 3.0 + ahead_s, 20.0) == pytest.approx(3.001)


def test_a_better_offset_does_not_reorder_sentences():
    clock = RemoteClock()
    assert clock.in_order("language", 1.0, 0.5) <= clock.in_order("language", 1.1, 0.1)


def test_only_what_piled_up_during_a_stall_is_in_doubt():
    stalls = Stalls(0.0)
    assert [stalls.earliest_s(now_s) for now_s in (0.5, 9.0, 9.5, 10.25)] == [0.5, 0.5, 0.5, 10.25]


def test_without_an_id_only_the_repeat_of_an_unanswered_request_is_a_retry():
    retries = Retries()
    first, second = retries.begin("", "a cube", 0.0), retries.begin("", "a cube", 1.0)
    assert first.uid != second.uid
    retries.unanswered(first, 10.0)
    assert retries.begin("", "a ball", 11.0).uid != first.uid
    assert retries.begin("", "a cube", 11.0) == first
    retries.unanswered(first, 20.0)
    assert retries.begin("", "a cube", 21.0 + RETRY_S).uid != first.uid


def test_an_id_names_the_same_description_after_a_restart_but_never_another_sentence():
    uids = [Retries().begin("1", text, 0.0).uid for text in ("a cube", "a cube", "a ball")]
    assert uids[0] == uids[1] != uids[2]


def test_a_yes_from_before_the_question_does_not_answer_it():
    with Learner() as learner:
        teach(learner)
        table = Table(learner)
        table.lay({"orange cylinder": (0.0, 0.0)})
        table.wait(1.0)
        assert table.robot.next_question()
        before_s = table.now_s - 0.5
        table.say("what is this?", said_s=before_s)
        assert not table.say("yes", said_s=before_s).description_id
        assert learner.descriptions[table.say("yes").description_id].object_id == "orange cylinder"
