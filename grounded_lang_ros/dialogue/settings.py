"""The settings of the robot that learns, and of the node that listens for it."""

from __future__ import annotations

from dataclasses import dataclass

from ..features import DEFAULT_MODEL, FEATURE_SETS
from ..learning.methods import METHODS
from ..learning.viewpoints import SPEAKER_PLACES
from ..prior import DEFAULT_PRIOR_MODEL
from ..settings import Settings, setting


@dataclass(frozen=True)
class LearnerSettings(Settings):
    memory: str = setting("~/.ros/grounded_lang/memory.db", "The memory file. Empty: nothing is kept.")
    method: str = setting("default", "How words are learned.", choices=METHODS)
    method_settings: tuple[str, ...] = setting((), "The method's own settings, each as `name=value`.")
    features: str = setting("builtin", "What views are compared by.", choices=FEATURE_SETS)
    model: str = setting(DEFAULT_MODEL, "The pretrained encoder: a name on the Hugging Face hub, or a folder.")
    prior: bool = setting(False, "Know common words before any teaching. It needs the extra `prior`.")
    prior_model: str = setting(DEFAULT_PRIOR_MODEL, "The prior's model: a name on the Hugging Face hub, or a folder.")
    language: str = setting("en", "The language assumed where a sentence does not show its own.")
    confidence: float = setting(
        0.0, 'How probable a yes or a no must be, from 0.5 up; less is "unknown". 0: as the method has it.', 0.0, 0.999
    )
    learning: bool = setting(True, "False: answer questions, but neither learn nor forget.")
    max_frame_age_s: float = setting(2.0, "Nothing is answered from a frame that arrived longer ago.", 0.05, 3600.0)
    max_views: int = setting(4, "How many different views of a taught object are kept.", 1, 32)


@dataclass(frozen=True)
class LanguageSettings(Settings):
    language: str = setting("en", "The language assumed where a sentence does not show its own.")
    name: str = setting(
        "", 'The robot\'s name. A sentence on `utterance` that has it, or "robot", is meant for the robot.'
    )
    speaker_at: str = setting(
        "opposite", "Where those heard on `utterance` are: facing the camera, or on its side.", choices=SPEAKER_PLACES
    )
    timeout_s: float = setting(10.0, "A sentence that the learner has not finished by then is not stored.", 0.1, 600.0)
