"""A whole frame, with every object new: masks, features and every word scored."""

import cv2
import numpy as np
import torch

from grounded_lang_ros import Learner, find_objects
from grounded_lang_ros.features import make_features
from grounded_lang_ros.sources.simulation import random_things, render

from .labelled_frames import read_frames, unseen
from .material import DATA, teach_umbc
from .open3d_masks import open3d_masks
from .owl_vit import owl_vit
from .timing import header, milliseconds, row, spread

OWL_VIT_FRAMES = 8
MIN_OBJECTS = 5


def against_peers(trained, frames):
    def whole(frame):
        return trained.identify(find_objects(*frame))

    detect = owl_vit([entry.word for entry in trained.words()[:50]])
    work = {
        "masks, features and every word": (whole, frames * 3),
        "masks alone": (lambda frame: find_objects(*frame), frames * 3),
        "Open3D's masks": (lambda frame: open3d_masks(*frame[1:]), frames),
        "OWL-ViT": (lambda frame: detect(frame[0]), frames[:OWL_VIT_FRAMES]),
    }
    times = {name: spread(milliseconds(run, [inputs[0], *inputs])[1:]) for name, (run, inputs) in work.items()}
    ours = next(iter(times.values()))[0]
    header("640x480, real", "median ms", "95% ms", "times the first row")
    for name, (median, tail) in times.items():
        row(name, median, tail, median / ours)


def by_size(trained):
    header("simulated, 7 objects", "median ms", "95% ms", "times the first row")
    first = None
    for size in ((640, 480), (1280, 720), (1920, 1080)):
        frames = [render(random_things(seed, 7), seed, size=size) for seed in range(5)]
        times = milliseconds(lambda f: trained.identify(find_objects(f.color, f.depth, f.camera)), frames * 8)
        first = first or np.median(times)
        row("{}x{}".format(*size), *spread(times), np.median(times) / first)


def by_features(frames):
    views = [view for frame in frames[:6] for view in find_objects(*frame)]
    header("features of one new object", "median ms", "95% ms")
    for name in ("builtin", "hmp", "pretrained"):
        features = make_features(name).adapted(len(views), views.__getitem__)
        row(name, *spread(milliseconds(features, unseen(views))[1:]))


def main():
    cv2.setNumThreads(0)
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    frames = [frame for name in ("rooms", "mosd", "ycb_video") for frame in read_frames(DATA / name)]
    counts = [len(find_objects(*frame)) for frame in frames]
    frames = [frame for frame, count in zip(frames, counts, strict=True) if count >= MIN_OBJECTS]
    with Learner() as learner:
        teach_umbc(learner)
        trained = learner.trained()
    typical = np.median([count for count in counts if count >= MIN_OBJECTS])
    print(f"{len(frames)} frames with a median of {typical:g} objects; {len(trained.model.words)} words")
    against_peers(trained, frames)
    by_size(trained)
    by_features(frames)


if __name__ == "__main__":
    main()
