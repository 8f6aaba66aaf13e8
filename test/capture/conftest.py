import pytest

from grounded_lang_ros.sources.simulation import Thing, render


@pytest.fixture(scope="session")
def scene():
    """Two objects, in a frame small enough to send quickly."""
    return render([Thing("cube", "red", -0.1, 0.0), Thing("ball", "blue", 0.1, 0.0)], size=(320, 240))
