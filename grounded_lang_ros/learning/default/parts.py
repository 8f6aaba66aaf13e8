"""The default method's settings: a switch for each part, so that what it adds can be measured."""

from __future__ import annotations

from dataclasses import dataclass

from ...settings import Settings, setting


@dataclass(frozen=True)
class Parts(Settings):
    mention_rates: bool = setting(True, "Weigh mentions and silence by how often a word is said when it is true.")
    rivals: bool = setting(True, "Count silence in full only where a word that excludes this one was said.")
    look_alikes: bool = setting(True, "Let objects that look alike make up for what was left unsaid of each other.")
    loose_uses: bool = setting(True, "Accept what a minority says of several things of one shape: a cuboid is a cube.")
    kinds: bool = setting(True, "Find each word's kind. Otherwise every word is about whole objects.")
    grammar: bool = setting(True, "Expect a word's kind from its place in the sentence, and from the language's lists.")
    recognition: bool = setting(True, "Know a taught object again, and answer with what was said of that very object.")
    links: bool = setting(True, "Link the words of different languages, and share their evidence.")
