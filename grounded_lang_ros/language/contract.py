"""The data that the language layer hands to the rest."""

from __future__ import annotations

from dataclasses import dataclass

from ..settings import Settings, setting


@dataclass(frozen=True)
class Description:
    """What somebody said of an object, as the memory keeps it."""

    id: int  # later descriptions have higher ids
    object_id: str
    text: str
    language: str
    speaker: str = ""
    time: float = 0.0  # seconds since 1970
    prompted: bool = False  # an answer to the robot's question, so its silence about other words means nothing
    struck: frozenset[str] = frozenset()  # forms of forgotten words, which count as not said
    uid: str = ""  # unlike `id`, the same in every memory and export that holds this description
    source: str = ""  # the name of the file that it was learned from, if any
    # An answer to a question, which stands in for the text: "red" for yes, "-red" for no.
    settles: tuple[str, ...] = ()


@dataclass(frozen=True)
class Word:
    language: str
    key: str  # the stem or lemma; never shown
    form: str  # the form that people used most


@dataclass(frozen=True)
class TextSettings(Settings):
    normalize: str = setting("stem", "How forms become words.", choices=("none", "lemma", "stem"))
    stop_words: bool = setting(True, "Drop the language's function words.")
    domain_stop_share: float = setting(0.0, "Share of the words, by lowest IDF, to drop as well.", 0.0, 1.0)
    repair: bool = setting(True, "Join misspellings, run-ons and romanised forms to their word.")
    syntax: bool = setting(True, "Read negation, and skip what is said of the background.")
    discount: bool = setting(True, "Give less weight to pasted text and to speakers who answer at random.")
