"""Our graphs against the library that the model was published for."""

import numpy as np
import pytest
from support.priors import PATCH_PX, PATCHES_A_SIDE, TEXT_LENGTH, require_extra

require_extra()
torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from grounded_lang_ros.prior.encoders import PictureEncoder, TextEncoder  # noqa: E402
from grounded_lang_ros.prior.model_files import ModelFiles  # noqa: E402


def assert_alike(ours, theirs):
    """Random weights give all inputs much the same vector, so it is their differences that must agree too."""
    ours, theirs = np.array(ours), torch.nn.functional.normalize(theirs.pooler_output).detach().numpy()
    assert np.abs(np.linalg.norm(ours, axis=1) - 1).max() < 1e-5
    assert (ours * theirs).sum(axis=1).min() > 0.999
    assert np.linalg.norm(ours - theirs) < 0.2 * np.linalg.norm(theirs - theirs.mean(axis=0))


@pytest.fixture
def published(tiny):
    model, loading = transformers.SiglipModel.from_pretrained(tiny, output_loading_info=True)
    assert not (loading["missing_keys"] or loading["unexpected_keys"])
    return model.eval()


def test_a_picture_gets_the_vector_that_transformers_gives_it(tiny, published):
    side, random = PATCH_PX * PATCHES_A_SIDE, np.random.default_rng(0)
    pictures = (random.random((4, side, side, 3)) * random.random((4, 1, 1, 3))).astype(np.float32)
    theirs = published.vision_model(pixel_values=torch.from_numpy(2 * pictures - 1).permute(0, 3, 1, 2))
    assert_alike([*map(PictureEncoder(ModelFiles(str(tiny))), pictures)], theirs)


def test_a_text_is_split_padded_and_encoded_as_transformers_does_it(tiny, published):
    texts = ["a photo of a mug.", "A Red Tennis Ball", "pear", "a box of matches and " * 9]
    tokenizer = transformers.GemmaTokenizer.from_pretrained(tiny, add_bos_token=False, add_eos_token=True)
    options = {"padding": "max_length", "padding_side": "right", "truncation": True, "max_length": TEXT_LENGTH}
    numbers = tokenizer([text.lower() for text in texts], return_tensors="pt", **options).input_ids
    assert_alike([*map(TextEncoder(ModelFiles(str(tiny))), texts)], published.text_model(input_ids=numbers))
