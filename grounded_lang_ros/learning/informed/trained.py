"""What a learner with a prior knows: the taught words, and common ones where those leave a gap."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ...features.contract import Features
from ...language import Intent, Sentence, Term, language_code
from ...language.meaning import Role
from ...prior.glossary import Common, Sense, glossary
from ...prior.judging import SORTS
from ...view import View
from ..answers import Label
from ..trained import NAME_KINDS, Spoken, Trained
from .constants import LEAST_GUESS
from .features import InformedFeatures
from .model import CommonWord, InformedModel


@dataclass(frozen=True, eq=False)
class InformedTrained(Trained):
    """`lookup` still gives only taught words, so whatever decides by it never goes by the prior."""

    model: InformedModel
    features: InformedFeatures

    def has_word(self, form: str, language: str) -> bool:
        return super().has_word(form, language) or glossary().listed(form, language) is not None

    def lookup_term(self, term: Term, language: str, may_borrow: bool = True) -> tuple[int, ...]:
        taught = super().lookup_term(term, language, may_borrow)
        is_all_taught = all(self.lookup(part, language, may_borrow) for part in term.name.split())
        if term.name and not (self.lookup(term.name, language, may_borrow) or is_all_taught):
            return self._common(term.name, Role.NAMING, language, may_borrow) or taught or self._part(term, language)
        if len(taught) == 1 and not term.name and self._has_other_sense(taught[0], term.role):
            return self._common(term.form, term.role, language, may_borrow) or taught
        return taught or (() if term.size else self._common(term.form, term.role, language, may_borrow))

    def is_waiting_for(self, view: View) -> bool:
        return not (self.model.prior.waits or self.model.prior.has_seen(view))

    def features_of(self, view: View) -> Features:
        return self.features.own(view) if self.is_waiting_for(view) else self.features(view)

    def identify(self, views: Sequence[View], language: str | None = None) -> list[list[Label]]:
        """A common name or colour is added only to a thing that has no taught one."""
        labelled = super().identify(views, language)
        for view, labels in zip(views, labelled, strict=True):
            caption = self.caption(labels)
            code = language_code(language or (caption[0].language if caption else self.language))
            lists = ((glossary().color_names, ("color",)), (glossary().names, NAME_KINDS))
            gaps = [listed[code] for listed, kinds in lists if not any(label.kind in kinds for label in caption)]
            taught = self._taught_senses(view, None if language else labels) if gaps else set()
            for listed in gaps:
                sure = [one for one in self._ranked(view, listed, code, taught) if one.probability >= self.confidence]
                # "Bottle" is always likelier than "ketchup", and says less.
                labels += sorted(sure, key=self._breadth)[:1]
            labels.sort(key=lambda label: -label.probability)
        return labelled

    def guess(self, view: View, language: str) -> Label | None:
        return next(iter(self._ranked(view, glossary().names[language], language, self._taught_senses(view))), None)

    def has_new_names(self, sentence: Sentence) -> bool:
        return not self.model.prior.judge.is_prepared(self._untaught_in(sentence))

    def learn_new_names(self, sentence: Sentence) -> None:
        self.model.prior.judge.prepare(self._untaught_in(sentence))

    @cached_property
    def without_prior(self) -> Trained:
        return Trained(self.taught, self.mentions, self.model.taught, self.features.own, self.language, self.confidence)

    def spoken(self, word: int) -> Spoken:
        """The glossary has what a lesson may not show: that "mustard" is a name, its gender, and its number."""
        common, sense = self.model.common(word), self.model.sense(word)
        said = Spoken(common.form, common.language, False, 0) if common else super().spoken(word)
        if not (sense and sense.is_name and (common or said.is_name or self.model.is_plainly_a_name(word))):
            return said
        feminine = glossary().is_feminine(said.form, said.language)
        gender = said.feminine or (0 if feminine is None else feminine - 0.5)
        return said._replace(is_name=True, feminine=gender, number=glossary().number(said.form, said.language))

    def _untaught_in(self, sentence: Sentence) -> list[Sense]:
        acts = (act for act in sentence.acts if act.intent is not Intent.NONE)
        terms = (term for act in acts for referent in act.said.with_landmarks() for term in referent.terms)
        words = {word for term in terms for word in self.lookup_term(term, sentence.language)}
        return [common.sense for word in words if (common := self.model.common(word))]

    def _common(self, form: str, role: Role, language: str, may_borrow: bool) -> tuple[int, ...]:
        listing = glossary()
        if role is not Role.NAMING and listing.may_be_a_person(form, language):
            return ()
        sense = listing.sense(form, language, role is not Role.QUALIFYING)
        if sense is None and may_borrow:
            sense = next(filter(None, (listing.listed(form, code) for code in listing.names)), None)
        if sense is None:
            return ()
        word = CommonWord(sense.text or listing.spelling(form, language), language, sense.used_as(role))
        return (self.model.number(word),)

    def _part(self, term: Term, language: str) -> tuple[int, ...]:
        """Of "a zup mug", it is "zup" that nobody has taught."""
        return self._common(term.form, Role.NAMING, language, False)

    def _has_other_sense(self, word: int, role: Role) -> bool:
        """Whether "an orange" is asked for, and only the colour was taught; or the other way round."""
        sense = self.model.sense(word)
        if sense is None or (sense.things and sense.colors) or role is Role.UNCLEAR:
            return False
        said = self.mentions.words[word]
        usual = glossary().sense(said.form, said.language, False) or sense
        naming, qualifying = self.mentions.naming[word], self.mentions.qualifying[word]
        # An answer to "is this mustard?" shows no role, and must settle that question.
        is_used_so = naming if role is Role.NAMING else qualifying or not naming
        fit = self.model.usage([word]).fit[0]
        is_plain = not is_used_so and (fit > 0 or math.isnan(fit))
        return bool(is_plain and usual.used_as(role).is_name != sense.is_name)

    def _taught_senses(self, view: View, labels: Sequence[Label] | None = None) -> set[Sense]:
        """What was taught in one language can be said in another. `labels` are the view's in all languages."""
        if SORTS not in self.features_of(view):
            return set()
        labels = Trained.identify(self, [view])[0] if labels is None else labels
        return {sense for label in labels if (sense := self.model.sense(self._number(label)))}

    def _ranked(self, view: View, listed: Sequence[Common], language: str, taught: set[Sense]) -> list[Label]:
        """Return the untaught words of a list that may be true of a view, best first."""
        features, model = self.features_of(view), self.model
        if SORTS not in features or not listed:
            return []
        [chances] = model.prior.judge.chances([features], [one.sense for one in listed])
        picked = [
            at
            for at, (one, is_likely) in enumerate(zip(listed, (chances >= LEAST_GUESS).tolist(), strict=True))
            if (is_likely or one.sense in taught) and not self._is_taught(one, language)
        ]
        if not picked:
            return []
        [chances] = model.deferred([features], [listed[at].sense for at in picked], chances[None, picked].astype(float))
        words = (model.number(CommonWord(listed[at].form, language, listed[at].sense)) for at in picked)
        labels = [self._label(word, chance, general=True) for word, chance in zip(words, chances, strict=True)]
        return sorted((one for one in labels if one.probability >= LEAST_GUESS), key=lambda one: -one.probability)

    def _is_taught(self, common: Common, language: str) -> bool:
        """Such a word has had its say already."""
        role = Role.NAMING if common.sense.is_name else Role.QUALIFYING
        taught = self.lookup(common.form, language, False)
        return len(taught) == 1 and not self._has_other_sense(taught[0], role)

    def _number(self, label: Label) -> int:
        is_taught = (label.word, label.language) in self._by_form
        if is_taught and not label.general:
            return super()._number(label)
        role = Role.QUALIFYING if label.kind == "color" else Role.NAMING
        sense = (glossary().listed(label.word, label.language) or Sense()).used_as(role)
        if is_taught and self._is_taught(Common(label.word, sense), label.language):
            return super()._number(label)
        return self.model.number(CommonWord(label.word, label.language, sense))

    def _breadth(self, label: Label) -> tuple[int, float]:
        sense = self.model.sense(self._number(label)) or Sense()
        return len(sense.things), -label.probability
