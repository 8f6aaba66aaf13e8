"""OWL-ViT, the peer that needs no teaching, scored on the same questions as `python -m benchmarks.accuracy untaught`.

    python -m benchmarks.owl_vit

A thing's score for a word is the best among the boxes that match its true box, so a false box elsewhere costs
nothing. The threshold is the best one on the `teach` frames or, in hindsight, on the `ask` frames that are scored.
"""

from statistics import fmean

import cv2
import numpy as np
import torch
from transformers import OwlViTForObjectDetection, OwlViTProcessor

from .household import f1, labelled_things, table_in
from .material import DATA
from .timing import header, row
from .untaught import COLUMNS, questions

OWL_VIT = "google/owlvit-base-patch32"
MATCHING_IOU = 0.5
PROMPTS = {
    "class": ("a photo of a {}", "a {}", "{}"),
    "colour": ("a photo of a {} object", "a {} object", "something {}", "{}"),
}


def owl_vit(words):
    """Return a function that detects the words in a picture. Their embeddings are made once, as a robot's would be."""
    processor, model = OwlViTProcessor.from_pretrained(OWL_VIT), OwlViTForObjectDetection.from_pretrained(OWL_VIT)
    with torch.no_grad():
        texts = model.owlvit.text_model(**processor(text=words, return_tensors="pt"))[1]
        queries = model.owlvit.text_projection(texts)

    @torch.no_grad()
    def detect(color):
        grid = model.image_embedder(processor(images=color, return_tensors="pt")["pixel_values"])[0]
        patches = grid.flatten(1, 2)
        return model.class_predictor(patches, queries[None]), model.box_predictor(patches, grid)

    return detect


def matching(boxes, mask):
    """Return which boxes match a mask's. Each is a centre and a size, as shares of the picture."""
    x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
    centres, sizes = (part * mask.shape[::-1] for part in np.hsplit(boxes, 2))
    overlaps = np.minimum(centres + sizes / 2, (x + width, y + height)) - np.maximum(centres - sizes / 2, (x, y))
    shared = overlaps.clip(0).prod(axis=1)
    return shared / (sizes.prod(axis=1) + width * height - shared) >= MATCHING_IOU


def scored_things(folder, detect, texts):
    """Return each thing in each frame, with its score for each text. With no box, those are all 0."""
    seen = []
    for (color, *_), things in labelled_things(folder):
        (logits, _), boxes = detect(color)
        for thing, mask in things:
            scores = logits[0].sigmoid().numpy()[matching(boxes[0].numpy(), mask)].max(axis=0, initial=0)
            seen.append((thing, dict(zip(texts, scores, strict=True))))
    return seen


def f1_by_threshold(seen, column, prompt):
    """Return the function, and the thresholds at which it may peak."""
    scores, true = np.array([(own[prompt.format(word)], true) for own, word, true in questions(seen, column)]).T
    return lambda threshold: f1(np.column_stack([scores >= threshold, true])), scores[(true == 1) & (scores > 0)]


def main():
    torch.set_num_threads(1)
    folder = DATA / "household"
    things = table_in(folder, "things.csv")
    texts = sorted(
        {one.format(thing[key]) for key in PROMPTS for one in PROMPTS[key] for thing in things if thing[key]}
    )
    detect = owl_vit(texts)
    lessons, seen = (scored_things(folder / part, detect, texts) for part in ("teach", "ask"))
    print(f"{len(seen)} things, {fmean(any(scores.values()) for _, scores in seen):.1%} with a matching box")
    header("OWL-ViT", "prompt", "F1 on `teach`", "threshold", "F1", "threshold in hindsight", "F1")
    for name, column in COLUMNS.items():
        for prompt in PROMPTS[column]:
            (taught, tried), (asked, possible) = (f1_by_threshold(own, column, prompt) for own in (lessons, seen))
            chosen, best = max(tried, key=taught), max(possible, key=asked)
            row(name, prompt.format("X"), taught(chosen), chosen, asked(chosen), best, asked(best))


if __name__ == "__main__":
    main()
