"""The default method's numbers. `python -m benchmarks.fitting constants` fits and prints them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from ...features.contract import Aspect


@dataclass(frozen=True)
class Meaning:
    """One thing that a word may be about. To add a kind of word, add one of these."""

    name: str
    kind: Aspect  # as `words` lists it
    shares: Mapping[Aspect, float]  # the weight of each aspect in the squared distance between two things
    reach: float  # at this distance, a taught object is as good a guide as none at all
    power: float  # how fast likeness falls with the squared distance
    gain: float  # the log odds of an answer, for each unit of prediction
    # The odds of this meaning before any object is looked at: for a name, and for a word of no known kind.
    named_odds: float
    other_odds: float
    unmeasured: float = 1.0  # likeness is multiplied by this, to the power of the share that could not be compared
    screens: bool = False  # it predicts by a Gaussian process, and not by a weighted mean


@dataclass(frozen=True)
class ModelConstants:
    meanings: tuple[Meaning, ...]
    # Likeness
    noise: float  # things closer than this are equally alike
    width: float  # the length scale of the Gaussian process
    ridge: float  # and its noise
    # What was said
    agreement_weight: float  # how many pairs of like objects it takes to show how alike people describe them
    rate_weight: float  # how many descriptions it takes to show how often a word is said where it is true
    rate_shape: float  # the beta shape of that rate across objects: "yellow" is said more of blocks than of bananas
    slip_rate: float  # where a word is false it still slips out, at this share of its rate
    slip_shape: float  # and mostly of a few objects
    rival_silence: float  # a description with a rival of the word counts as this many that leave the word out
    mere_silence: float  # one with no rival counts as this many, where people usually say a word in that role
    # What is true
    base_odds: float  # of a word being true of an object, with nothing else to go by
    fit_weight: float  # of how well a meaning predicts the objects from each other
    neighbour_slope: float  # with the next, turns the neighbours' log odds into the object's own
    neighbour_odds: float
    name_odds: float  # that a name of several words is true of one object alone
    # Answers
    midpoint: float  # the prediction at which a word is as likely true as false, of a familiar thing
    looseness: float  # the log odds that an answer gains where no two like objects were called the same
    stranger_slope: float  # the log odds that an answer loses as the word's examples become less like the thing
    breadth: float  # a word whose examples lie far apart reaches farther


FITTED = ModelConstants(
    meanings=(
        Meaning(
            "color",
            "color",
            {"color": 1, "object": 0.0451, "shape": 0.021},
            reach=0.606,
            power=3.12,
            gain=7.15,
            named_odds=0.00557,
            other_odds=0.5,
            screens=True,
        ),
        Meaning(
            "shape",
            "shape",
            {"shape": 1, "size": 0.0928, "identity": 0.3},
            reach=0.571,
            power=6.6,
            gain=12.7,
            named_odds=1,
            other_odds=1,
            screens=True,
        ),
        Meaning(
            "object",
            "object",
            {"shape": 1, "object": 0.47, "pattern": 0.175},
            reach=0.844,
            power=6.44,
            gain=9.73,
            named_odds=0.7,
            other_odds=0.7,
            unmeasured=12.3,
            screens=True,
        ),
        Meaning(
            "identity",
            "object",
            {"shape": 1, "object": 0.946, "identity": 2.51},
            reach=0.545,
            power=12.4,
            gain=0,
            named_odds=0.0133,
            other_odds=0.3,
            unmeasured=0.000451,
        ),
        Meaning(
            "size",
            "size",
            {"size": 1},
            reach=0.468,
            power=1.75,
            gain=11.4,
            named_odds=0,
            other_odds=0.1,
        ),
        Meaning(
            "pattern",
            "pattern",
            {"pattern": 1},
            reach=0.829,
            power=1.93,
            gain=5.17,
            named_odds=0,
            other_odds=0.1,
        ),
    ),
    noise=0.409,
    width=1.28,
    ridge=0.0299,
    agreement_weight=18.3,
    rate_weight=6.43,
    rate_shape=3.47,
    slip_rate=0.00898,
    slip_shape=0.0342,
    rival_silence=6.07,
    mere_silence=0.211,
    base_odds=0.112,
    fit_weight=1.97,
    neighbour_slope=1.85,
    neighbour_odds=0.546,
    name_odds=0.355,
    midpoint=0.387,
    looseness=7.99,
    stranger_slope=0.975,
    breadth=1.25,
)

# The rest say what a term means, and no data set measures them.

# A wrong yes costs half as much again as a missed one.
CONFIDENCE = 0.6
# No one object rules a meaning out: its neighbours predict it with at least this much doubt.
DOUBT = 0.2
# The odds that nothing visible predicts a word of no known kind, such as "nice".
UNSEEN_ODDS = 0.3
# A correction or an answer is as good as certain.
RULING_LOG_ODDS = 9.0
# Two objects are taken for one, seen twice, at these odds. A correction of one then holds of both.
SAME_OBJECT_ODDS = 15.0
# A use of a word that shows its kind, as a listed colour's does, outweighs this many that do not.
SHOWN_KIND_USES = 20.0
# A word's kind is stated as a fact from this probability up.
SURE_KIND = 0.8
# A word that is said of an object in fewer of its descriptions than this is rare there, and a minority's above it.
RARE_RATE = 0.1
# A loose use, such as "cube" for cuboids, makes an object no more than this much of an example.
LOOSE_TRUTH = 0.6
# Two words that share this much of the rarer one's objects do not exclude each other at all.
COMPATIBLE_OVERLAP = 0.5
# Words of two languages are one from this cosine of their uses up.
LINK_LIKENESS = 0.6
# A word that fits this share of a varied memory ("picture") tells nothing apart.
EVERYWHERE_SHARE = 0.75
# In the blocks' own unit. Things this far apart have nothing in common.
UNLIKE_DISTANCE = 0.75
# A question is not worth a person's time once the answer is this certain.
SETTLED = 0.99
