"""Small lessons, each with questions whose answers are known: what the constants are fitted to and tested on."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import product

import numpy as np

from grounded_lang_ros import Learner
from grounded_lang_ros.evaluation import Variant, load_study
from grounded_lang_ros.language import parse
from grounded_lang_ros.learning.trained import Trained
from grounded_lang_ros.sources.simulation import random_things

from ..accuracy import UMBC_WORDS, found_on, uw_views
from ..household import household_views
from .wares import Seen, half_hidden, shelf

# These classes of `household`, and all of `rooms`, are never fitted to.
SET_ASIDE = ("bottle", "screwdriver", "remote", "pear", "plate", "block")
# How often a robot is asked about a thing that it was taught, a new one of a taught class, and a stranger.
SHARES = (0.38, 0.45, 0.17)
MEMORY_SIZES = (3, 5, 8, 12, 20, 30, 40, 50)
VIEWS_OF_A_SORT = 50
# UMBC's labels are narrower than its describers' words, who call cuboids cubes. So a missed yes counts this much more.
MISS_COST = 3.0
SMALL_M, BIG_M = 0.08, 0.2


@dataclass(frozen=True)
class Lesson:
    source: str
    trained: Trained
    words: np.ndarray
    views: list  # as features
    true: np.ndarray  # view, word
    weights: np.ndarray  # view, word; 0 where the answer is not known
    kinds: tuple = ()  # of each word, where those are known


def lesson_about(source, seen, count, rng, say, asked=None, left_out=0.0, prior=False):
    """Teach one view each of `count` things. `say` gives a thing's words by slot, of which a share is `left_out`."""
    by_thing = {}
    for one in seen:
        by_thing.setdefault(one.thing, []).append(one)
    things = rng.permutation(sorted(by_thing))[:count]
    shown = [by_thing[thing][0] for thing in things]
    with Learner(prior=prior) as learner:
        for one in shown:
            learner.show(one.thing, one.view)
            words = [word for word in say(one).values() if word and rng.random() >= left_out]
            learner.tell(
                one.thing, " ".join(["this is a", *words, "thing" * ([*say(one).values()][-1] not in words)]), "en"
            )
        trained = learner.trained()
    slots = {form: slot for one in shown for slot, form in say(one).items() if form and trained.lookup(form, "en")}
    classes = {one.name for one in shown}
    sorts = [[], [], []]
    for one in (one for one in (asked or seen) if not any(one is other for other in shown)):
        sorts[0 if one.thing in things else 1 if one.name in classes else 2].append(one)
    drawn = [[sort[at] for at in rng.permutation(len(sort))[:VIEWS_OF_A_SORT]] for sort in sorts]
    asked = [one for sort in drawn for one in sort]
    true = np.array([[say(one)[slot] == form for form, slot in slots.items()] for one in asked])
    known = np.array([[bool(say(one)[slot]) for slot in slots.values()] for one in asked])
    shares = np.array([share / len(sort) for share, sort in zip(SHARES, drawn, strict=True) for _ in sort])
    words = np.array([trained.lookup(form, "en")[0] for form in slots])
    # Simulated things are painted at random, so their classes are shapes.
    kinds = tuple(slot.replace("class", "shape") for slot in slots.values() if source in ("toys", "wares"))
    views = [trained.features(one.view) for one in asked]
    return Lesson(source, trained, words, views, true, known * shares[:, None], kinds)


def by_color_and_class(one):
    return {"color": one.color, "class": one.name}


@cache
def household_things(data):
    """Return every view of `household`, those that are to be taught first, and each thing's own name."""
    rows = [row for part in ("teach", "ask") for row in household_views(data / "household" / part) if row[1]]
    seen = [Seen(thing["object"], thing["class"], thing["colour"], "", view) for thing, view in rows]
    return seen, {thing["object"]: thing["name"] for thing, _ in rows}


def household(data, rng, set_aside=False, prior=False):
    """With `set_aside`, anything is taught, but only the classes that were set aside are asked about."""
    seen, names = household_things(data)
    chosen = [one for one in seen if (one.name in SET_ASIDE) == set_aside]
    seen, count = (seen, len(names)) if set_aside else (chosen, len({one.thing for one in chosen}))
    for size, left_out in product(MEMORY_SIZES, (0, 0, 0.3)):
        yield lesson_about(
            "household", seen, min(size, count * 3 // 4), rng, by_color_and_class, chosen, left_out, prior
        )

    def by_name(one):
        """ "Blue mug" and "large clamp" are a quality and a class, and "golf ball" is one name."""
        first, *rest = parse(names[one.thing], "en").acts[0].said.terms
        return (
            {"quality": first.form, "name": rest[0].form} if first.kind else {"quality": "", "name": names[one.thing]}
        )

    for size in MEMORY_SIZES:
        yield lesson_about("names", seen, size, rng, by_name, chosen, prior=prior)


def wares(number, rng):
    """Simulated things, a fifth of whose later views are half hidden. Some lessons give sizes and patterns too."""
    seen = [one for one in shelf(number, times=4, gadgets=0) if one.view.box]
    longest_m = {one.thing: max(one.view.box.size_m) for one in reversed(seen)}
    hidden = [one._replace(view=half_hidden(one.view, rng)) for one in seen[len(seen) // 2 :]]

    def in_full(one):
        size = "small" if longest_m[one.thing] < SMALL_M else "big" if longest_m[one.thing] > BIG_M else ""
        return {"size": size, "pattern": one.pattern.replace("printed", "speckled") or "plain"} | by_color_and_class(
            one
        )

    for size in MEMORY_SIZES:
        for say, left_out in ((by_color_and_class, 0.3), (in_full, 0)):
            yield lesson_about("wares", seen, size, rng, say, seen[len(seen) // 4 :] + hidden[::3], left_out)


def toys(first_seed, rng, prior=False):
    """The simulator's own things, on tables as the demo lays them."""
    pairs = (pair for seed in range(first_seed, first_seed + 50) for pair in found_on(random_things(seed, 6), seed))
    seen = [Seen(thing.description, thing.shape, thing.color, "", view) for thing, view in pairs]
    for size in (3, 4, 4, 5, 6, 8, 12, 20) * 2:
        yield lesson_about("toys", seen, size, rng, by_color_and_class, prior=prior)


def uw(data, rng):
    """Real depth with no colour. An object's two views are nearly the same, so only other objects are asked about."""
    views = uw_views(data)
    seen = [Seen(folder.name, folder.parent.name.replace("_", " "), "", "", own[0]) for folder, own in views.items()]
    for size in (*MEMORY_SIZES, 100, 150):
        yield lesson_about("uw", seen, size, rng, lambda one: {"class": one.name})
    for _ in range(6):
        yield lesson_about("uw in full", seen, 250, rng, lambda one: {"class": one.name.replace(" ", "")})


def umbc(data, rng, prior=False):
    study = replace(load_study(data / "umbc", word_list=UMBC_WORDS), prior=prior)
    for corpus in study.corpora:
        answers = [answer for answer in study.answers if answer.language == corpus.language]
        for fold, count in sorted([*product("1234", (0, 1)), ("1", 3), ("3", 3)]):
            said = {
                name: [lines[at] for at in rng.permutation(len(lines))[: count or None]]
                for name, lines in corpus.said.items()
            }
            held_out = [name for name in said if name.endswith(fold)]
            trained = study.teach(Variant("default"), said, held_out)
            asked = [answer for answer in answers if len(trained.lookup(answer.form, corpus.language, False)) == 1]
            owners = [name for name in held_out for _ in study.views[name]]
            # As in the mean F1, a word of few objects counts as much as one of many.
            weights = [
                [(name not in one.disputed) * (1 + MISS_COST * (name in one.yes)) / len(one.yes) for one in asked]
                for name in owners
            ]
            yield Lesson(
                "umbc, few words" if count else "umbc",
                trained,
                np.array([trained.lookup(answer.form, corpus.language)[0] for answer in asked]),
                [trained.features(view) for name in held_out for view in study.views[name]],
                np.array([[name in answer.yes for answer in asked] for name in owners]),
                np.array(weights),
                tuple(answer.kind for answer in asked),
            )


def to_fit(data):
    rng = np.random.default_rng(0)
    return [*umbc(data, rng), *uw(data, rng), *household(data, rng), *wares(20, rng), *toys(1000, rng)]


def set_aside(data):
    rng = np.random.default_rng(1)
    return [*household(data, rng, set_aside=True), *wares(21, rng), *toys(2000, rng)]
