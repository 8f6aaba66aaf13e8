"""Views of simulated things, and a small lesson about them."""

from functools import cache

from grounded_lang_ros.sources.simulation import Thing, render

LESSON = (("red", "cube"), ("blue", "ball"), ("yellow", "banana"), ("green", "cylinder"), ("red", "ball"))


@cache
def view_of(color, shape, seed=0):
    return render([Thing(shape, color, 0.03 * seed, 0.0, yaw_rad=0.4 + 0.2 * seed)], seed).view(0)


def teach(learner, lesson=LESSON, speaker=None):
    """Show and describe each thing under the id "color shape", and return the descriptions' ids."""
    ids = []
    for color, shape in lesson:
        learner.show(f"{color} {shape}", view_of(color, shape))
        ids.append(learner.tell(f"{color} {shape}", f"this is a {color} {shape}", speaker=speaker))
    return ids


def beliefs(learner):
    """Return what a learner makes of some things that it never saw, for comparing two learners."""
    views = [view_of(color, shape, 1) for color, shape in (("red", "cylinder"), ("blue", "cube"), ("yellow", "banana"))]
    words = sorted(entry.word for entry in learner.words())
    answers = {(word, number): learner.ask(view, word) for word in words for number, view in enumerate(views)}
    return {key: (answer.verdict, round(answer.probability, 4)) for key, answer in answers.items()}
