"""A simulated scene, taken through the decoder as a camera's messages."""

import numpy as np

from grounded_lang_ros import find_objects
from grounded_lang_ros.nodes.capture.settings import CaptureSettings
from grounded_lang_ros.nodes.messages import frames as frame_messages
from grounded_lang_ros.sources.camera.pairing import Pair
from grounded_lang_ros.sources.camera.topics import OWN_TOPICS

from .messages import camera_messages


def decoder_with(topics=OWN_TOPICS, **settings):
    return CaptureSettings(**settings).decoder(topics)


def decode(scene, decoder=None, arrival_s=5.0, gap_s=0.0, **changes):
    messages = camera_messages(scene) | changes
    pair = Pair(messages["color"], messages["depth"], arrival_s, gap_s)
    return (decoder or decoder_with()).from_images(pair, messages["info"])


def centers_m(frame):
    return np.array(sorted(view.box.center_m for view in find_objects(frame.color, frame.depth, frame.camera)))


def as_played(frame):
    """Return the frame that capture, with no settings, makes of what the player sends for this one."""
    messages = frame_messages.camera_messages(frame)
    return decoder_with().from_cloud(messages["points"], 0.0) if "points" in messages else decode(frame, **messages)
