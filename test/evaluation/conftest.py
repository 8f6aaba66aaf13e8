import pytest
from support.blocks import write_blocks

from grounded_lang_ros.evaluation import load_study


@pytest.fixture(scope="session")
def shared_blocks(tmp_path_factory):
    return write_blocks(tmp_path_factory.mktemp("blocks"))


@pytest.fixture(scope="session")
def study(shared_blocks):
    return load_study(shared_blocks)


@pytest.fixture
def blocks(tmp_path):
    return write_blocks(tmp_path / "blocks")
