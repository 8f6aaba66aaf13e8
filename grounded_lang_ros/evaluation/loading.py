"""From a data set's files to a study."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from ..errors import SourceError
from ..features import make_features
from ..language import parse
from ..sources.datasets import find_description_files, match_lines, read_dataset
from ..sources.descriptions import Line, check_language, read_descriptions
from .answers import read_answers
from .study import Corpus, Study

ANSWERS_FILE = "answers.csv"
# One to teach and one to ask about.
MIN_OBJECTS = 2


def load_study(
    folder: Path,
    files: Sequence[Path] = (),
    *,
    by_file: bool = False,
    language: str | None = None,
    answers: Path | None = None,
    features: str = "builtin",
    seed: int = 0,
    warn: Callable[[str], object] = lambda message: None,
) -> Study:
    """Read a data set, with a corpus for each language or, `by_file`, for each file.

    `files` and `answers` default to the folder's own. `warn` is told of whatever is left out.
    """
    language, feature_set = check_language(language), make_features(features)
    files = files or find_description_files(folder, language)
    if not by_file:
        files = list({path.resolve(): path for path in files}.values())
    lines_by_file = [_with_languages(read_descriptions(path, language)) for path in files]
    views = read_dataset(folder)
    datasets = [match_lines(views, lines) for lines in lines_by_file]
    if missing := list(dict.fromkeys(name for dataset in datasets for name in dataset.ids_without_views)):
        warn(f"left out, as they have no views: {', '.join(missing)}")

    if by_file:
        names = [path.name if len({path.name for path in files}) == len(files) else str(path) for path in files]
        corpora = [
            _main_corpus(name, dataset.lines, language, warn) for name, dataset in zip(names, datasets, strict=True)
        ]
    else:
        corpora = _by_language([line for dataset in datasets for line in dataset.lines], language, warn)
    if answers is None and (folder / ANSWERS_FILE).is_file():
        answers = folder / ANSWERS_FILE
    return Study(views, corpora, feature_set, read_answers(answers, views) if answers else (), seed)


def _with_languages(lines: Sequence[Line]) -> list[Line]:
    """Detect what a file does not state. A line that fits several languages goes with most of the others."""

    def detected(default: str) -> list[Line]:
        return [replace(line, language=line.language or parse(line.text, None, default).language) for line in lines]

    [(commonest, _)] = Counter(line.language for line in detected("en")).most_common(1)
    return detected(commonest)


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
