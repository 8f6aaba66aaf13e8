import os

import numpy as np
import pytest
from PIL import features

from grounded_lang_ros.drawing import PLATE_RGB, annotate

BLANK = np.full((480, 640, 3), 128, np.uint8)
SQUARE = np.array([[300, 200], [340, 200], [340, 240], [300, 240]])


def plate(label, outline=SQUARE):
    picture = annotate(BLANK, [(outline, label)])
    rows, columns = np.nonzero((picture == PLATE_RGB).all(axis=2))
    return picture[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def test_the_outline_is_drawn_on_a_copy():
    picture = annotate(BLANK, [(SQUARE, ""), (np.zeros((0, 2)), "nothing")])
    assert (picture[200, 320] != 128).all() and (picture[220, 320] == 128).all()
    assert (BLANK == 128).all()


def test_accented_and_devanagari_letters_each_have_a_shape_of_their_own():
    letters = [*"nñeéèüçकपल", "\ue000"]  # the last is in no font
    assert len({plate(letter).tobytes() for letter in letters}) == len(letters)


@pytest.mark.skipif(
    not (features.check("raqm") or os.environ.get("CI")), reason="Pillow needs libfribidi0 to shape text"
)
def test_devanagari_consonants_join():
    # Shaped, these three code points are the one letter "ksha", far narrower than its two consonants.
    assert plate("क्ष").shape[1] < plate("कष").shape[1] - 4


@pytest.mark.parametrize("shift", [(-300, -200), (299, 239)])
def test_a_label_at_the_edge_stays_whole(shift):
    assert np.array_equal(plate("plátano amarillo", SQUARE + shift), plate("plátano amarillo"))


def test_neighbours_labels_do_not_hide_each_other():
    def plate_pixels(*objects):
        return (annotate(BLANK, objects) == PLATE_RGB).all(axis=2).sum()

    left, right = (SQUARE, "yellow banana"), (SQUARE + np.array([45, 0]), "purple cylinder")
    assert plate_pixels(left, right) == plate_pixels(left) + plate_pixels(right)


def test_a_label_wider_than_the_picture_is_cut():
    assert annotate(BLANK[:20, :30], [(SQUARE, "a very long\nlabel")]).shape == (20, 30, 3)
