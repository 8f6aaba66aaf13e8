import pytest
from support.dialogue import Table

from grounded_lang_ros import Learner

# From the camera's left to its right; the cube and the ball are in the back row.
PLACES = {
    "green bowl": (-0.27, -0.08),
    "orange carrot": (-0.03, -0.16),
    "white mug": (0.05, 0.02),
    "blue bowl": (0.27, -0.08),
    "red cube": (-0.2, 0.18),
    "yellow ball": (0.25, 0.2),
}


@pytest.fixture
def untaught(tmp_path):
    with Learner(tmp_path / "memory.db") as learner:
        table = Table(learner, name="Wally")
        table.lay(PLACES)
        yield table


@pytest.fixture
def taught(untaught):
    """Every thing has been given its colour and name, and none is "this"."""
    untaught.teach({name: f"this is a {name}" for name in PLACES})
    return untaught
