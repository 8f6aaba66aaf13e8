"""From a data set's files to a study."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from ..errors import SettingError, SourceError
from ..features.contract import FeatureSet
from ..sources.datasets.descriptions import Line, check_language, read_descriptions, with_languages
from ..sources.datasets.folders import find_description_files, match_lines, read_dataset
from ..view import View
from .answers import GroundTruth, read_answers
from .labels import labels_as_words, read_labels, read_word_list, with_disputes
from .plugins import load_features
from .study import Corpus, Study

ANSWERS_FILE = "answers.csv"
LABELS_FILE = "truth.conf"
# One to teach and one to ask about.
MIN_OBJECTS = 2


def load_study(
    folder: Path | str,
    files: Sequence[Path | str] = (),
    *,
    by_file: bool = False,
    language: str | None = None,
    answers: Path | str | None = None,
    labels: Path | str | None = None,
    word_list: Path | str | None = None,
    features: str | Callable[[], FeatureSet] = "builtin",
    seed: int = 0,
    warn: Callable[[str], object] = warnings.warn,
) -> Study:
    """Read a data set, with a corpus for each language or, `by_file`, for each file.

    `files` default to the folder's own. What is true comes from `answers`, or from `labels` and a `word_list`, or else
    from the folder's answers.csv or truth.conf. `features` is a name, an import path or a class. `warn` is told of
    whatever is left out.
    """
    if answers and (labels or word_list):
        raise SettingError("give either the answers, or the labels and word list that they are worked out from")
    folder, language, feature_set = Path(folder).expanduser(), check_language(language), load_features(features)
    paths = [Path(path).expanduser() for path in files] or find_description_files(folder, language)
    if not by_file:
        paths = list({path.resolve(): path for path in paths}.values())
    lines_by_file = [with_languages(read_descriptions(path, language)) for path in paths]
    views = read_dataset(folder)
    datasets = [match_lines(views, lines) for lines in lines_by_file]
    if missing := list(dict.fromkeys(name for dataset in datasets for name in dataset.ids_without_views)):
        warn(f"left out, as they have no views: {', '.join(missing)}")

    if by_file:
        names = [path.name if len({path.name for path in paths}) == len(paths) else str(path) for path in paths]
        corpora = [
            _main_corpus(name, dataset.lines, language, warn) for name, dataset in zip(names, datasets, strict=True)
        ]
    else:
        corpora = _by_language([line for dataset in datasets for line in dataset.lines], language, warn)
    truth = _ground_truth(folder, views, corpora, answers, labels, word_list)
    listed = truth or answers or labels or word_list or (folder / LABELS_FILE).is_file()
    if listed and (unlisted := sorted({corpus.language for corpus in corpora} - {word.language for word in truth})):
        warn(f"no words are listed in {', '.join(unlisted)}, so there the descriptions are taken as the truth")
    return Study(views, corpora, feature_set, truth, seed)


def _ground_truth(
    folder: Path,
    views: dict[str, list[View]],
    corpora: Sequence[Corpus],
    answers: Path | str | None,
    labels: Path | str | None,
    word_list: Path | str | None,
) -> list[GroundTruth]:
    if not (labels or word_list):
        if answers or (folder / ANSWERS_FILE).is_file():
            return read_answers(Path(answers or folder / ANSWERS_FILE).expanduser(), views)
        if not (folder / LABELS_FILE).is_file():
            return []
    labelled = read_labels(Path(labels or folder / LABELS_FILE).expanduser(), views)
    words = read_word_list(Path(word_list).expanduser(), labelled) if word_list else labels_as_words(labelled, corpora)
    return with_disputes(words, corpora)


def _by_language(lines: Sequence[Line], only: str, warn: Callable[[str], object]) -> list[Corpus]:
    corpora = []
    for code in [only] if only else sorted({line.language for line in lines}):
        corpus = Corpus.of(code, code, (line for line in lines if line.language == code))
        if len(corpus.said) >= MIN_OBJECTS:
            corpora.append(corpus)
        else:
            warn(f"left out, as it describes fewer than {MIN_OBJECTS} objects: the language {code}")
    if not corpora:
        raise SourceError(
            f"an evaluation needs at least {MIN_OBJECTS} objects with views and descriptions in one language"
        )
    return corpora


def _main_corpus(name: str, lines: Sequence[Line], only: str, warn: Callable[[str], object]) -> Corpus:
    corpus = max(_by_language(lines, only, warn), key=lambda corpus: len(corpus.lines))
    if others := len(lines) - len(corpus.lines):
        warn(f"left out, as they are not in the language {corpus.language}: {others} lines of {name}")
    return replace(corpus, name=name)
