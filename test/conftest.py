import os
import sys
from pathlib import Path

import pytest

from grounded_lang_ros.nodes.runtime.transport import keep_to_this_machine
from grounded_lang_ros.threads import use_one_thread

# The tests run the benchmarks' code. The checkout comes last, so that an installed package is still the one tested.
sys.path.append(str(Path(__file__).parents[1]))
use_one_thread()
keep_to_this_machine()
# Domains up to 101 keep clear of Linux's ephemeral ports; 0 is where a user's robot is.
os.environ["ROS_DOMAIN_ID"] = os.environ.get("GROUNDED_LANG_TEST_DOMAIN", str(1 + os.getpid() % 100))


@pytest.fixture(scope="session")
def data():
    """The folder of real frames and descriptions, which the repository may not carry."""
    folder = Path(os.environ.get("GROUNDED_LANG_DATA", Path(__file__).resolve().parents[2] / "shared" / "data"))
    if not folder.is_dir():
        reason = f"no real data at {folder}: set GROUNDED_LANG_DATA"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    return folder


@pytest.fixture(scope="session")
def uw_masks(data):
    """The public copy of UW's depth crops comes without these."""
    return sorted((data / "uw").glob("*/*/*_maskcrop.png")) or pytest.skip("the UW folder has no masks")


@pytest.fixture(scope="session")
def scene():
    """Two objects, in a frame small enough to send quickly."""
    from grounded_lang_ros.sources.simulation import Thing, render  # only now, after the thread pools are limited

    return render([Thing("cube", "red", -0.1, 0.0), Thing("ball", "blue", 0.1, 0.0)], size=(320, 240))
