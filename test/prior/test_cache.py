"""What the model computes once, and keeps."""

import shutil

import numpy as np
import pytest
from support.priors import require_extra, write_tiny_model
from support.ros import wait_for
from support.things import view_of

from grounded_lang_ros import Learner, View
from grounded_lang_ros.prior import Prior, progress

require_extra()

from grounded_lang_ros.prior import encoders, vectors  # noqa: E402


@pytest.fixture
def encoded(monkeypatch):
    """Fills with each text and picture that is put through the model."""
    inputs = []
    for encoder in (encoders.TextEncoder, encoders.PictureEncoder):
        monkeypatch.setattr(
            encoder, "__call__", lambda self, given, run=encoder.__call__: inputs.append(given) or run(self, given)
        )
    return inputs


def test_only_the_first_start_runs_the_model_and_it_tells_its_progress(tiny, encoded, monkeypatch, capsys):
    monkeypatch.setattr(progress, "PERIOD_S", 0)
    Prior(tiny)
    assert "The prior is learning colours, once: 299 of 300.\n" in capsys.readouterr().err
    encoded.clear()
    Prior(shutil.move(tiny, tiny.with_name("moved")))
    assert (encoded, capsys.readouterr().err) == ([], "")


def test_other_weights_in_the_same_folder_share_nothing_with_the_old(tiny):
    old = Prior(tiny)
    new = Prior(write_tiny_model(tiny, seed=1))
    assert new.version != old.version
    assert not np.allclose(new.vectors.of_swatches(), old.vectors.of_swatches(), atol=0.01)


def test_a_damaged_vector_is_made_again(tiny, tmp_path, encoded):
    Prior(tiny)
    short, zeroed, *_ = (tmp_path / "cache").glob("*/*/*")
    kept = short.read_bytes(), zeroed.read_bytes()
    short.write_bytes(kept[0][:-5])
    zeroed.write_bytes(bytes(len(kept[1])))
    encoded.clear()
    Prior(tiny)
    assert (len(encoded), short.read_bytes(), zeroed.read_bytes()) == (2, *kept)


def test_a_cache_that_cannot_be_written_is_warned_of_once(tiny, tmp_path, caplog):
    (tmp_path / "cache").write_text("a file, which not even root can put a folder in")
    with Learner(prior=Prior(tiny)) as learner:
        assert not learner.ask(view_of("red", "mug"), "is this a mug?").untaught
    assert ["XDG_CACHE_HOME" in message for message in caplog.messages] == [True]


def test_a_view_and_an_unlisted_name_each_go_through_the_model_once(tiny, encoded):
    view = View(view_of("red", "mug").color)
    with Learner(prior=Prior(tiny)) as learner:
        encoded.clear()
        for text in ("is this a mug?", "is this a quince?", "is this red?", "is this a quince?", "is this a blicket?"):
            learner.ask(view, text)
        learner.show("thing", view)
    assert [given if isinstance(given, str) else "view" for given in encoded] == ["view", "a photo of quince."]


def test_the_text_model_is_let_go_when_idle_and_comes_back_for_a_new_name(tiny, monkeypatch):
    known = Prior(tiny).vectors
    monkeypatch.setattr(vectors, "TEXT_MODEL_IDLE_S", 0.01)
    known.of_texts(["a quince"])
    wait_for(lambda: known._texts is None, timeout_s=10)
    assert np.linalg.norm(known.of_texts(["a medlar"])) == pytest.approx(1)
