import pytest
from support.things import teach

from grounded_lang_ros import Learner


@pytest.fixture
def path(tmp_path):
    with Learner(tmp_path / "memory.db") as learner:
        teach(learner)
    return tmp_path / "memory.db"
