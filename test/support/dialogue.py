"""The real robot and memory at a simulated table, with no nodes and a clock that the test moves."""

import asyncio
from functools import cache

from grounded_lang_ros.dialogue.lessons import Store
from grounded_lang_ros.dialogue.moment import Pointer
from grounded_lang_ros.dialogue.outcome import Channel, Request
from grounded_lang_ros.dialogue.robot import Robot
from grounded_lang_ros.dialogue.scene import Scene
from grounded_lang_ros.dialogue.tracked_frame import TrackedFrame
from grounded_lang_ros.language import readings
from grounded_lang_ros.perception.track import Track
from grounded_lang_ros.sources.simulation import Thing, render

# After this long, nothing counts as just shown or just said.
A_WHILE_S = 200.0


@cache
def _tracks(places):
    frame = render([Thing(*name.split()[1::-1], *place) for name, place in places])
    views = [frame.view(number) for number in range(len(places))]
    return [
        Track(name, view.origin, view.mask, view.box, view, 1, still=True, placements=0)
        for (name, _), view in zip(places, views, strict=True)
    ]


class Table:
    """An object's id is its colour and shape, as in "white mug"; a third word tells twins apart."""

    def __init__(self, learner, name=""):
        self.learner, self._name, self.now_s = learner, name, 0.0
        self.scene = Scene(max_frame_age_s=1e6, clock=lambda: self.now_s)
        self.robot = Robot(self.scene, learner.trained())

    def lay(self, places):
        """Put out things by id, each at (x, y): metres to the camera's right, and away from it."""
        self.now_s += 1
        self.scene.see(TrackedFrame("camera", 0, "camera", "camera", (640, 480), _tracks(tuple(places.items()))))

    def wait(self, seconds=A_WHILE_S):
        self.now_s += seconds

    def click(self, object_id):
        self.scene.now().show(object_id)

    def say(self, text, at="", channel=Channel.ADDRESSED, said_s=None, **fields):
        self.now_s += 1
        request = Request(text, pointer=Pointer(at), channel=channel, **fields)
        sentences = readings(text, request.language or None, self._name)
        moment = self.scene.at(self.now_s if said_s is None else said_s)
        return asyncio.run(self.robot.hear(sentences, request, moment, Store(self.learner, self._run, self._run)))

    def overhear(self, text):
        return self.say(text, channel=Channel.OVERHEARD)

    def serve(self, intent, text, at="", **fields):
        return self.robot.serve(intent, Request(text, pointer=Pointer(at), **fields), self.scene.now())

    def teach(self, texts):
        """Describe objects by id as a program does, and let the attention and the conversation lapse."""
        for object_id, text in texts.items():
            assert self.say(text, object_id, Channel.PROGRAM, speaker="setup").description_id
        self.scene.now().attend("")
        self.wait()

    def lessons(self):
        """Return the object and text of all that was stored besides `teach`."""
        return [(said.object_id, said.text) for said in self.learner.descriptions.values() if said.speaker != "setup"]

    def words(self):
        return {entry.word for entry in self.learner.words()}

    def called(self, object_id):
        """Return the words that the robot would use for an object."""
        [track] = (track for track in self.scene.now().tracked_frames()[0].tracks if track.id == object_id)
        return {label.word for label in self.learner.identify(track.key_view)}

    async def _run(self, work):
        result = work()
        self.robot.trained = self.learner.trained()
        return result
