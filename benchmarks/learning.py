"""What each part of the default method adds, and how it copes with noise and questions, on UMBC.

    python -m benchmarks.learning parts | noise | questions

`parts` turns off one part at a time, `noise` attaches a tenth of the descriptions to the wrong object, and
`questions` has a simulated teacher answer the robot's questions, or random ones.
"""

import argparse
import dataclasses
import random
from statistics import fmean

import numpy as np

from grounded_lang_ros import Learner
from grounded_lang_ros.evaluation.every_object import EveryObjectScores, every_object
from grounded_lang_ros.evaluation.loading import load_study
from grounded_lang_ros.evaluation.splits import folds
from grounded_lang_ros.evaluation.study import Corpus, Replies, Variant
from grounded_lang_ros.language import phrase
from grounded_lang_ros.learning.default import DefaultMethod

from .accuracy import UMBC_WORDS
from .material import DATA

DEFAULT = Variant("default")
WRONG_SHARE = 0.1
WANTED_F1 = 0.85
ANSWERS_A_STEP = 10
MAX_ANSWERS = 1200


def print_row(name, *cells):
    print(
        f"| {name} | " + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |",
        flush=True,
    )


def parts(study):
    print_row("without", "all descriptions", "3 an object", "1 an object")
    # Links need two languages in one memory, and here each is taught alone.
    for name in ("nothing", *(field.name for field in dataclasses.fields(DefaultMethod) if field.name != "links")):
        variant = DEFAULT if name == "nothing" else DEFAULT.but(f"{name}=false")
        print_row(name, *(fmean(every_object(study, c, variant, n).f1() for c in study.corpora) for n in (None, 3, 1)))

    print_row("Spanish for half the objects, English for all", "F1 of the Spanish words")
    english, spanish = (next(corpus for corpus in study.corpora if corpus.language == code) for code in ("en", "es"))
    said = {name: [*lines, *(spanish.said[name] if name[-1] in "12" else ())] for name, lines in english.said.items()}
    for links in ("true", "false"):
        print_row(f"links={links}", every_object(study, Corpus("es", "es", said), DEFAULT.but(f"links={links}")).f1())


def noise(study):
    print_row("language", "clean", "a tenth misplaced", "fall")
    for corpus in study.corpora:
        clean = every_object(study, corpus, DEFAULT).f1()
        noisy = fmean(every_object(study, misplaced(corpus, study.seed + draw), DEFAULT).f1() for draw in range(3))
        print_row(corpus.name, clean, noisy, clean - noisy)


def misplaced(corpus, seed):
    rng, lines = random.Random(seed), corpus.lines
    for number in rng.sample(range(len(lines)), round(WRONG_SHARE * len(lines))):
        others = [name for name in corpus.said if name != lines[number].object_id]
        lines[number] = dataclasses.replace(lines[number], object_id=rng.choice(others))
    return Corpus.of(corpus.name, corpus.language, lines)


class Pupil:
    """A learner that was told each word of one object, and may ask about one view of each object of its pool."""

    def __init__(self, study, answers, pool, rng):
        self.study, self.answers, self.rng = study, {answer.form: answer for answer in answers}, rng
        self.learner = Learner(features=study.features)
        self.names = {study.views[name][0]: name for name in pool}
        self.shown, self.asked = set(), set()
        for answer in answers:
            self.hear(rng.choice(sorted(answer.yes.intersection(pool))), answer, prompted=False)

    def hear(self, name, answer, prompted):
        if name not in self.shown:
            self.shown.add(name)
            for view in self.study.views[name]:
                self.learner.show(name, view)
        self.asked.add((self.study.views[name][0], answer.form))
        text = phrase("affirm" if name in answer.yes else "deny", answer.language, word=answer.form)
        self.learner.tell(name, text, language=answer.language, prompted=prompted)

    def ask(self, chosen):
        """Put one question to the teacher: the learner's own, or a random one if it has none or is not to choose."""
        question = chosen and self.learner.next_question(list(self.names))
        unasked = [(view, form) for view in self.names for form in self.answers if (view, form) not in self.asked]
        if unasked:
            view, form = (question.view, question.word) if question else self.rng.choice(unasked)
            self.hear(self.names[view], self.answers[form], prompted=True)

    def replies(self, held_out):
        trained = self.learner.trained()
        words = [trained.mentions.lookup(answer.form, answer.language) for answer in self.answers.values()]
        return self.study.ask(trained, held_out, words, None)


def answers_needed(study, corpus, chosen):
    """Return after how many answers, to each of the four folds' learners, their joint F1 reaches `WANTED_F1`."""
    answers = [answer for answer in study.answers if answer.language == corpus.language]
    rng, tests = random.Random(study.seed), folds(list(corpus.said))
    pupils = [Pupil(study, answers, [name for name in corpus.said if name not in test], rng) for test in tests]
    for count in range(0, MAX_ANSWERS, ANSWERS_A_STEP):
        replies = [dataclasses.astuple(pupil.replies(test)) for pupil, test in zip(pupils, tests, strict=True)]
        if EveryObjectScores(answers, Replies(*map(np.concatenate, zip(*replies, strict=True)))).f1() >= WANTED_F1:
            return count
        for pupil in pupils * ANSWERS_A_STEP:
            pupil.ask(chosen)
    return f"over {MAX_ANSWERS}"


def questions(study):
    print_row(f"answers to reach F1 {WANTED_F1}", "next_question", "random questions")
    for corpus in study.corpora:
        print_row(corpus.name, *(answers_needed(study, corpus, chosen) for chosen in (True, False)))


def main():
    runs = {run.__name__: run for run in (parts, noise, questions)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("figures", choices=runs)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--language", help="default: all three")
    args = parser.parse_args()
    runs[args.figures](load_study(DATA / "umbc", language=args.language, word_list=UMBC_WORDS, seed=args.seed))


if __name__ == "__main__":
    main()
