"""Names of several words, each of which is a word of its own: a "tennis ball" is more than "tennis" and "ball"."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..contract import Word
from ..meaning import Term

# A phrase is a name once this share of some object's descriptions have it. Rarer ones only describe: "a ripe banana".
USUAL_SHARE = 0.25


class NameUse(NamedTuple):
    row: int
    language: str
    term: Term  # its form is the whole name


def parts_of(name: str) -> list[str]:
    """Return a name's words, its links among them: "jus", "d" and "orange"."""
    return name.replace("'", " ").split()


def choose_names(
    uses: Iterable[NameUse], key_of: Callable[[str, str], str], is_usual: Callable[[list[int]], bool]
) -> list[tuple[Word, list[NameUse]]]:
    """Return each name with its uses. Spellings whose words are the same are one name."""
    by_form: dict[tuple[str, str], list[NameUse]] = defaultdict(list)
    for use in uses:
        by_form[use.language, use.term.form].append(use)
    by_key: dict[tuple[str, str], list[NameUse]] = defaultdict(list)
    for (language, form), own in by_form.items():
        by_key[language, key_of(form, language)] += own
    names = []
    for (language, key), own in sorted(by_key.items()):
        if is_usual([use.row for use in own]):
            forms = Counter(use.term.form for use in own)
            names.append((Word(language, key, min(forms, key=lambda form: (-forms[form], len(form), form))), own))
    return names
