import numpy as np
import pytest
from support.things import view_of

from grounded_lang_ros import View
from grounded_lang_ros.cli.main import main
from grounded_lang_ros.memory import Memory
from grounded_lang_ros.sources.datasets.folders import write_dataset


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        try:
            assert main(list(map(str, arguments))) == status
        except SystemExit as refusal:  # by argparse
            assert refusal.code == status
        captured = capsys.readouterr()
        return captured.out + captured.err

    return run


@pytest.fixture
def folder(tmp_path):
    write_dataset(tmp_path / "things", {"cube": [view_of("red", "cube")], "ball": [view_of("blue", "ball")]}, [])
    (tmp_path / "things" / "descriptions.csv").write_text(
        "object,text\ncube,a red cube\ncube,a red cube\nball,a blue ball\n"
    )
    return tmp_path / "things"


@pytest.fixture(scope="session")
def large_memory(tmp_path_factory):
    """Larger than SQLite's cache, and slow enough to export that a signal finds the command at work."""
    view = View(np.random.default_rng(0).integers(0, 255, (100, 100, 3), np.uint8))
    with Memory(tmp_path_factory.mktemp("large") / "large.db") as memory, memory.transaction():
        for number in range(1000):
            memory.add_view(f"thing{number}", view, 1.0)
    return memory.path
