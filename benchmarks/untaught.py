"""How much the prior knows of words that nobody has taught."""

from dataclasses import dataclass
from statistics import fmean

import numpy as np
from scipy.special import expit

from grounded_lang_ros import Learner
from grounded_lang_ros.evaluation.study import Replies, Study
from grounded_lang_ros.evaluation.truth import answers_for
from grounded_lang_ros.learning.questions import answer, of_one_view, question_in
from grounded_lang_ros.learning.reference import Context, Resolver
from grounded_lang_ros.learning.trained import NAME_KINDS
from grounded_lang_ros.prior.glossary import Sense, glossary

from .household import f1, household_views, says_yes, table_in

COLUMNS = {"classes": "class", "colours": "colour"}
NAMINGS = ("named", "named as a kind of its class", "misnamed", "unnamed")


def questions(seen, column):
    """Yield each word of a column with all that is seen of each thing that has one, and whether the word is true."""
    words = sorted({thing[column] for thing, _ in seen} - {""})
    for thing, sight in seen:
        if thing[column]:
            yield from ((sight, word, word == thing[column]) for word in words)


def untaught(options):
    """With the prior and nothing taught: F1 of household classes and colours, and what "what is this?" names."""
    language, folder = options.language or "en", options.data / "household"
    seen = household_views(folder / "ask")
    spoken = {row["en"]: row[language] for row in table_in(folder, "words.csv")}
    with Learner(prior=True) as learner:

        def as_listed(view, word):
            return says_yes(learner, view, spoken[word], language)

        def as_unlisted(view, word):
            """The model is asked about the word itself, as it is for any name that the glossary lacks."""
            prior, sense = learner.method.prior, Sense(text=spoken[word])
            return bool(view) and expit(prior.judge.log_odds([prior.look(view)], [sense]).item()) >= learner.confidence

        def score(column, affirms):
            return f1([(affirms(view, word), true) for view, word, true in questions(seen, column)])

        figures = {name: score(column, as_listed) for name, column in COLUMNS.items()}
        figures["classes as unlisted names"] = score("class", as_unlisted)
        outcomes = [_naming(learner, view, thing, language) for thing, view in seen if view]
    return figures | {one: fmean(own == one for own in outcomes) for one in NAMINGS}


def _naming(learner, view, thing, language):
    """A kind of the right class is counted apart: the labels cannot say that a "glue bottle" is "glue"."""
    caption = learner.trained().caption(learner.identify(view, language))
    if not (name := next((label.word for label in caption if label.kind in NAME_KINDS), None)):
        return "unnamed"
    called = glossary().listed(name, language).things
    of_class, own = ((glossary().listed(thing[column], "en") or Sense()).things for column in ("class", "name"))
    if called >= of_class or (own and called >= own):
        return "named"
    return "named as a kind of its class" if called & of_class else "misnamed"


@dataclass(frozen=True)
class AskedInWords(Study):
    """A study of one corpus, with the prior. `Study.ask` knows only taught words, so each is put as a question."""

    @classmethod
    def of(cls, study, corpus):
        return cls(**vars(study) | {"corpora": [corpus], "prior": True})

    def ask(self, trained, object_ids, words, kind):
        [corpus] = self.corpora
        owners, views = zip(*((name, view) for name in object_ids for view in self.views[name]), strict=True)
        resolver = Resolver(trained, list(views), Context(corpus.language, False, kind=kind))
        forms = [truth.form for truth in answers_for(self, corpus)]
        asked = [of_one_view(question_in(trained.read(form, corpus.language), form)) for form in forms]
        replies = [[answer(resolver, number, question) for question in asked] for number in range(len(views))]
        probability = np.array([[one.probability for one in own] for own in replies])
        known = np.array([[one.verdict != "unknown" for one in own] for own in replies])
        return Replies(np.array(owners), probability, known)
