"""How the prior is weighed against teaching. `python -m benchmarks.fitting blend` fits and prints the numbers."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    """A logistic regression, for a thing that was never shown. Each is the weight of one piece of evidence."""

    odds: float
    examples: float  # the logarithm of how many the word has
    taught: float  # the log odds from teaching alone
    prior: float  # the prior's log odds
    prior_yes: float  # and again where they are positive: it misses things more often than it imagines them
    fit: float  # the prior's log odds for the word's examples: where it misses those, a faint sign is enough
    likeness: float  # to the nearest example, as the prior's model sees them
    against: float  # likeness to things that the word is known to be false of


@dataclass(frozen=True)
class Blend:
    names: Weights
    colors: Weights
    # Where the prior's log odds for the examples are these, the teachers are as likely to mean something else.
    half_trust: float


FITTED = Blend(
    names=Weights(
        odds=-1.13, examples=0.64, taught=0.57, prior=0.66, prior_yes=-0.06, fit=-0.24, likeness=2.57, against=-1.92
    ),
    colors=Weights(
        odds=-3.29, examples=0.95, taught=0.28, prior=0.54, prior_yes=0.71, fit=-0.18, likeness=4.6, against=0.0
    ),
    half_trust=-7.0,
)

# The rest say what a term means, and no data set measures them.

# Past these log odds, the prior is no surer; and likewise teaching, about a thing that it has not seen.
PRIOR_RANGE = (-10.0, 4.0)
TAUGHT_RANGE = (-6.0, 6.0)
# A name that is less probable than this is not offered even as a guess.
LEAST_GUESS = 0.2
