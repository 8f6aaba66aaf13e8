import pytest
from support.priors import require_extra, write_tiny_model


@pytest.fixture
def tiny(tmp_path, monkeypatch):
    """A model's folder, with an empty cache for its vectors."""
    require_extra()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return write_tiny_model(tmp_path / "model")
