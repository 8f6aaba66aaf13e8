"""The learner's public services. A method with `@service` serves the name and the `srv` type that it is named for."""

from __future__ import annotations

import traceback
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import islice
from typing import Any

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from std_msgs.msg import String

from ... import msg
from ...dialogue.moment import Moment, Pointer
from ...dialogue.outcome import Outcome, Request
from ...dialogue.robot import Robot
from ...dialogue.status import Code, Refusal, Status, require_learning
from ...errors import GroundedLangError
from ...language import Description, Intent
from ...learning.learner import Learner
from ...memory.packing import picture
from ..messages.services import (
    description_message,
    example_messages,
    fill_response,
    forget_arguments,
    match_message,
    request_from,
)
from ..messages.statuses import status_message
from ..messages.types import service_type
from ..runtime.queues import DEEP_QOS
from ..runtime.waiting import until
from .detections import label_messages
from .looking import Looking
from .training import Trainer

# A client may hold an image before capture has finished with it.
FRAME_WAIT_S = 1.0
DESCRIPTIONS_A_PAGE = 100

Handler = Callable[..., Awaitable[None]]
_SERVED: list[str] = []


def service(handler: Handler) -> Handler:
    _SERVED.append(handler.__name__)
    return handler


def serve(node: Node, name: str, handler: Handler) -> None:
    """`handler` fills in the response. Whatever it raises, the caller gets a status and the node lives on."""

    async def callback(request: Any, response: Any) -> Any:
        try:
            await handler(request, response)
        except Exception as error:
            if not isinstance(error, GroundedLangError):
                node.get_logger().error(traceback.format_exc())
            response.status = status_message(Status.of(error))
        return response

    node.create_service(
        service_type(name), name, callback, qos_profile=DEEP_QOS, callback_group=ReentrantCallbackGroup()
    )


class Services:
    def __init__(self, node: Node, learner: Learner, robot: Robot, trainer: Trainer, looking: Looking) -> None:
        self._node, self._learner, self._robot, self._trainer = node, learner, robot, trainer
        self._scene, self._looking = robot.scene, looking
        self._replies = node.create_publisher(String, "reply", 10)
        for name in _SERVED:
            serve(node, name, getattr(self, name))

    async def moment(self, pointer: Pointer, time_s: float, doubt_s: float = 0.0) -> Moment:
        if not (moment := self._scene.at(time_s, doubt_s)).awaits(pointer):
            return moment
        await until(self._node, lambda: not self._scene.now().awaits(pointer), FRAME_WAIT_S)
        return self._scene.at(self._scene.clock(), doubt_s)

    async def _answer(self, intent: Intent, message: Any, response: Any) -> Outcome:
        request = request_from(message)
        moment = await self.moment(request.pointer, self._scene.clock())
        await self._looking.before_serving(intent, request, moment)
        outcome = self._robot.serve(intent, request, moment)
        fill_response(response, outcome)
        return outcome

    @service
    async def ask(self, request: Any, response: Any) -> None:
        response.verdict = (await self._answer(Intent.ASK, request, response)).verdict or "unknown"

    @service
    async def identify(self, request: Any, response: Any) -> None:
        await self._trainer.fit_every_word()
        response.labels = label_messages((await self._answer(Intent.IDENTIFY, request, response)).labels)

    @service
    async def find(self, request: Any, response: Any) -> None:
        outcome = await self._answer(Intent.FIND, request, response)
        response.matches = [match_message(found) for found in outcome.found]

    @service
    async def next_question(self, request: Any, response: Any) -> None:
        await self._trainer.fit_every_word()
        if asked := self._robot.next_question(request.language, request.skip):
            question, response.object_id = asked
            response.text, response.word, response.language = question.text, question.word, question.language
            self._replies.publish(String(data=question.text))

    @service
    async def forget(self, request: Any, response: Any) -> None:
        require_learning(self._robot.learning)
        choice = forget_arguments(request)
        if request.preview:
            matched = await self._trainer.read(partial(self._learner.would_forget, **choice))
            response.descriptions = len(matched)
            response.matched = [description_message(said) for said in matched[:DESCRIPTIONS_A_PAGE]]
        else:
            forget = partial(self._learner.forget, **choice, drop_undescribed=True, expected=request.expected or None)
            response.descriptions = await self._trainer.change(forget)

    @service
    async def words(self, request: Any, response: Any) -> None:
        entries = await self._trainer.read(partial(self._learner.words, request.language))
        response.words = [msg.Word(**vars(entry)) for entry in entries]

    @service
    async def examples(self, request: Any, response: Any) -> None:
        moment, pointer = self._scene.now(), Pointer(request.object_id)
        view = moment.resolve(pointer).key_view if request.object_id else None
        if view:
            await self._looking.before_serving(
                Intent.ASK, Request(request.word, request.language, pointer=pointer), moment
            )
        examples = self._robot.trained.examples(request.word, request.language or None, view)
        response.examples = example_messages(examples, request.limit)

    @service
    async def descriptions(self, request: Any, response: Any) -> None:
        def read() -> list[Description]:
            held = self._learner.descriptions
            response.total, end = len(held), request.offset + (request.limit or DESCRIPTIONS_A_PAGE)
            return [held[number] for number in islice(reversed(held), request.offset, end)]

        response.descriptions = [description_message(said) for said in await self._trainer.read(read)]

    @service
    async def picture(self, request: Any, response: Any) -> None:
        def read() -> bytes:
            if request.object_id not in self._learner.objects:
                raise Refusal(Code.NO_OBJECT, f"the memory has no object {request.object_id!r}")
            return picture(self._learner.memory.view(self._learner.objects[request.object_id][0]))

        response.png.frombytes(await self._trainer.read(read))
