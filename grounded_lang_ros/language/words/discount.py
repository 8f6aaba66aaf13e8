"""Weights that keep pasted text, and speakers who answer at random or without end, from swamping the rest."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Weights = NDArray[np.float64]

# Counted in words, function words aside.
MAX_WORDS = 12
MIN_WORDS_OF_PASTE = 8
MIN_WORDS_OFF_TOPIC = 4
MIN_OBJECTS_OF_PASTE = 3
MIN_VOICES_OFF_TOPIC = 10
OFF_TOPIC_WEIGHT = 0.25
MAX_LINES_OF_ONE_VOICE = 3
# A line agrees with the others if this share of them use one of its words for the same object.
AGREEING_SHARE = 0.15
MIN_LINES_TO_JUDGE_SPEAKER = 5
MIN_SPEAKER_WEIGHT = 0.01


class DescriptionKeys(NamedTuple):
    """A number for each description; equal numbers mean the same thing."""

    topics: Integers  # an object in a language
    voices: Integers  # a speaker; a description with none is a voice of its own
    texts: Integers
    lengths: Integers
    deliberate: NDArray[np.bool_]  # corrections and answers, which are meant to differ from what was said before


def discounts(lines: DescriptionKeys, rows: Integers, words: Integers) -> dict[str, Weights]:
    """Return each reason for less weight, with its factor for each line. ReadDescription rows[i] affirms words[i]."""
    turns, turn_lines = _groups(lines.topics, lines.voices)
    others = np.bincount(lines.topics[turn_lines])[lines.topics] - 1
    support = _support(lines, turns, rows, words) / np.maximum(others, 1)
    ordinary = ~lines.deliberate & (lines.lengths > 0)
    off_topic = ordinary & (support == 0) & (others >= MIN_VOICES_OFF_TOPIC) & (lines.lengths >= MIN_WORDS_OFF_TOPIC)
    turn_sizes = np.bincount(turns, ordinary)[turns]
    repeated = ordinary & (others > 0) & (turn_sizes > MAX_LINES_OF_ONE_VOICE)
    return {
        "long text": (MAX_WORDS / np.maximum(lines.lengths, MAX_WORDS)) ** 2,
        "the same long text for several objects": _pasted(lines),
        "shares no word with the object's other descriptions": np.where(off_topic, OFF_TOPIC_WEIGHT, 1.0),
        "one of many by this speaker about the object": np.where(
            repeated, MAX_LINES_OF_ONE_VOICE / np.maximum(turn_sizes, 1), 1.0
        ),
        "the speaker seldom agrees with the others": _trust(lines.voices, ordinary & (others >= 2), support),
    }


def _groups(first: Integers, second: Integers) -> tuple[Integers, Integers]:
    """Number the distinct pairs. Return each pair's number, and one position of each number."""
    pairs, numbers = np.unique(first * (second.max(initial=0) + 1) + second, return_inverse=True)
    positions = np.empty(len(pairs), np.int64)
    positions[numbers] = np.arange(len(numbers))
    return numbers, positions


def _support(lines: DescriptionKeys, turns: Integers, rows: Integers, words: Integers) -> Integers:
    """Return, for each line, the most other voices that use one of its words for its object."""
    claims, _ = _groups(lines.topics[rows], words)
    _, once_for_each_voice = _groups(turns[rows], words)
    support = np.zeros(len(turns), np.int64)
    np.maximum.at(support, rows, np.bincount(claims[once_for_each_voice])[claims] - 1)
    return support


def _pasted(lines: DescriptionKeys) -> Weights:
    weights = np.ones(len(lines.texts))
    long = np.flatnonzero(lines.lengths >= MIN_WORDS_OF_PASTE)
    texts = lines.texts[long]
    objects = np.bincount(texts[_groups(texts, lines.topics[long])[1]])[texts]
    weights[long] = np.where(objects >= MIN_OBJECTS_OF_PASTE, 1 / objects, 1.0)
    return weights


def _trust(voices: Integers, judged: NDArray[np.bool_], support: Weights) -> Weights:
    """Discount a speaker whose lines agree with the others less than half as often as the typical voice's do."""
    counts = np.bincount(voices, judged)
    if counts.max(initial=0) < MIN_LINES_TO_JUDGE_SPEAKER:
        return np.ones(len(voices))
    rates = np.bincount(voices, judged & (support >= AGREEING_SHARE)) / np.maximum(counts, 1)
    typical = np.median(rates[counts > 0])
    suspect = (counts >= MIN_LINES_TO_JUDGE_SPEAKER) & (2 * rates < typical)
    trust = np.ones(len(counts))
    trust[suspect] = np.maximum((rates[suspect] / typical) ** 2, MIN_SPEAKER_WEIGHT)
    return trust[voices]
