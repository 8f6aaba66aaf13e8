"""The prior's numbers, for the default model. `python -m benchmarks.fitting prior` fits and prints them."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Constants:
    # Which sort of thing it is
    centring: float  # this share of the swatches' mean vector is taken from a view's: all small crops look like blobs
    sharpness: float  # as a share of the model's own
    size_weight: float  # of how far the thing is from its sort's usual size
    size_spread: float  # in logarithms of length
    # Which colour it is
    exposure: float  # a real thing is this much darker than a swatch that has the same name
    least_share: float  # a colour that fewer of the pixels have is not ruled out any further
    swatch_weight: float  # of the colour that its pixels have
    model_weight: float  # of the colour that the model sees in it
    # A word that somebody asks about is likelier than one of the list's hundreds
    asked_gain: float
    asked_odds: float
    breadth: float  # but less so for a word that covers many sorts
    unlisted_gain: float
    unlisted_odds: float
    color_odds: float
    shade_odds: float  # for a colour that is not one of the basic ones


FITTED = Constants(
    centring=0.234,
    sharpness=1.05,
    size_weight=1.08,
    size_spread=0.644,
    exposure=0.658,
    least_share=0.0509,
    swatch_weight=2.33,
    model_weight=0.931,
    asked_gain=0.777,
    asked_odds=18.4,
    breadth=0.621,
    unlisted_gain=0.685,
    unlisted_odds=32.0,
    color_odds=1.54,
    shade_odds=2.88,
)
