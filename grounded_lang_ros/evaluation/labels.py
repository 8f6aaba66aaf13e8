"""What is true, from a file that gives each object's labels, and a list of the words that stand for those labels."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..errors import SettingError, SourceError
from ..language.words.transcript import TextSettings
from ..learning.papers import ThesisMethod
from ..sources.datasets.descriptions import read_descriptions
from ..sources.datasets.folders import match_lines
from ..view import View
from .answers import GroundTruth, read_word_table, single_word
from .study import Corpus, transcribe

WORD_LIST_COLUMNS = ("language", "word", "label")
# Stems alone, so that better parsing or spelling repair cannot change what the learner is marked against.
PLAIN_TEXT = TextSettings(normalize="stem", syntax=False, repair=False, discount=False)

# The objects that have each label.
Labels = Mapping[str, frozenset[str]]


def read_labels(path: Path, views: dict[str, list[View]]) -> Labels:
    """Read lines such as `cube/cube_1,yellow cube block`. Every object with views needs one."""
    lines = match_lines(views, read_descriptions(path)).lines
    if unlabelled := sorted(views.keys() - {line.object_id for line in lines}):
        raise SourceError(f"{path} has no labels for {', '.join(unlabelled)}: every word would count as false of them")
    objects: dict[str, set[str]] = {}
    for line in lines:
        for label in _labels_in(line.text):
            objects.setdefault(label, set()).add(line.object_id)
    return {label: frozenset(ids) for label, ids in objects.items()}


def read_word_list(path: Path, labels: Labels) -> list[GroundTruth]:
    """A word is true of the objects that have one of its row's `label`s, and none of its `unless` labels."""

    def having(cell: str) -> frozenset[str]:
        if unknown := [label for label in _labels_in(cell) if label not in labels]:
            raise SettingError(f"no object has the label {unknown[0]!r}: choose from {', '.join(sorted(labels))}")
        return frozenset().union(*(labels[label] for label in _labels_in(cell)))

    return read_word_table(
        path, WORD_LIST_COLUMNS, lambda row: (having(row["label"]) - having(row.get("unless", "")), frozenset())
    )


def labels_as_words(labels: Labels, corpora: Sequence[Corpus]) -> list[GroundTruth]:
    """Return the labels that can be taught and tested, as words of the language that they are written in.

    That is the one whose describers use most of them: a few English labels also turn up in Spanish descriptions.
    """
    shared = {label: objects for label, objects in labels.items() if len(objects) > 1}

    def used_in(corpus: Corpus) -> list[GroundTruth]:
        forms = {single_word(label, corpus.language): objects for label, objects in shared.items()}
        words = [GroundTruth(corpus.language, form, None, objects) for form, objects in forms.items() if form]
        said = _often_said(corpus, words)
        return [word for word in words if word.yes & said[word.form]]

    words = max(map(used_in, corpora), key=len)
    return words if 2 * len(words) > len(shared) else []


def with_disputes(words: Sequence[GroundTruth], corpora: Sequence[Corpus]) -> list[GroundTruth]:
    """Leave a word unscored on an object that lacks its label, but that many people called so."""
    disputed: dict[GroundTruth, frozenset[str]] = dict.fromkeys(words, frozenset())
    for corpus in corpora:
        own = [word for word in words if word.language == corpus.language]
        said = _often_said(corpus, own)
        for word in own:
            disputed[word] |= said[word.form] - word.yes
    return [replace(word, disputed=objects) for word, objects in disputed.items()]


def _often_said(corpus: Corpus, words: Sequence[GroundTruth]) -> dict[str, frozenset[str]]:
    """Return, for each word, the objects of which the thesis's five or more descriptions use it."""
    mentions, said = transcribe(corpus.lines, PLAIN_TEXT), {}
    for word in words:
        rows = np.unique(mentions.said[:, list(mentions.lookup(word.form, word.language))].nonzero()[0])
        counts = Counter(mentions.object_ids[number] for number in mentions.objects[rows])
        said[word.form] = frozenset(name for name, count in counts.items() if count >= ThesisMethod.min_mentions)
    return said


def _labels_in(text: str) -> list[str]:
    return text.casefold().replace(",", " ").split()
