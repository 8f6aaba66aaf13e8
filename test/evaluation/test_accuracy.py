"""A floor a little under each figure of the manual. Raise it when the figure rises."""

import pytest
from support.priors import require_model

from benchmarks.accuracy import FIGURES, Options
from grounded_lang_ros.space import SpaceConstants

FLOORS = [
    ("words", None, {"en": 0.94, "es": 0.92, "hi": 0.92}),
    ("words", 1, {"en": 0.745, "es": 0.68, "hi": 0.61}),
    ("masks", None, {"mosd": 0.96, "mosd found": 0.975, "osd_uncropped": 0.96, "osd_uncropped found": 0.95}),
    ("shapes", None, {"right": 0.8}),
    ("lesson", None, {"right": 0.96}),
    ("household", None, {"names": 0.82, "classes": 0.81, "colours": 0.71, "strangers": 0.85}),
    ("untaught", None, {"classes": 0.79, "colours": 0.77, "classes as unlisted names": 0.65, "named": 0.49}),
    (
        "new_tables",
        None,
        {"other shapes unnamed": 0.95, "other colours unnamed": 0.95, "shapes": 0.95, "colours": 0.95},
    ),
    ("boxes", None, {"right": 0.955}),
]
CEILINGS = {"untaught": {"named as a kind of its class": 0.08, "misnamed": 0.08, "unnamed": 0.42}}


@pytest.mark.parametrize(("name", "per_object", "floors"), FLOORS, ids=[f"{a}-{b or 'all'}" for a, b, _ in FLOORS])
def test_a_figure_stays_above_its_floor(data, name, per_object, floors):
    if name == "untaught":
        require_model()
    figures = FIGURES[name](Options(data, per_object=per_object))
    assert figures.keys() == floors.keys() | CEILINGS.get(name, {}).keys()
    assert {part: figures[part] for part, most in CEILINGS.get(name, {}).items() if not figures[part] <= most} == {}
    assert {part: figures[part] for part, least in floors.items() if not figures[part] >= least} == {}


def test_with_the_prior_the_household_figures_stay_above_their_floors(data):
    require_model()
    floors = {"names": 0.865, "classes": 0.85, "colours": 0.815, "strangers": 0.95}
    figures = FIGURES["household"](Options(data, prior=True))
    assert {part: figures[part] for part, least in floors.items() if not figures[part] >= least} == {}


def test_peoples_requests_find_their_block(data):
    from benchmarks.requests import Requests  # it cannot be imported without the data

    right, sure = Requests(data / "blocks").results(SpaceConstants())
    assert right.mean() >= 0.75
    assert right[sure].mean() >= 0.9
    assert sure.mean() >= 0.55


def test_every_figure_has_a_floor():
    assert {name for name, _, _ in FLOORS} == FIGURES.keys()
