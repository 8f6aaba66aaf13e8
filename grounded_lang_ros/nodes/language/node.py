"""The language node: works out what a sentence does, hands it to the learner, and replies."""

from __future__ import annotations

import time
import traceback
import uuid
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from std_msgs.msg import String

from ... import msg, srv
from ...dialogue.clocks import BACKLOG_S, PULSE_S, Stalls
from ...dialogue.conversation import MAX_ASIDES
from ...dialogue.outcome import Channel
from ...dialogue.retries import Retries
from ...dialogue.settings import LanguageSettings
from ...dialogue.status import Code, Refusal, Status, require_text
from ...errors import GroundedLangError
from ...language import Intent, Sentence, languages, phrase, readings
from ..messages.meanings import meaning_text
from ..messages.statuses import status_message
from ..runtime.queues import DEEP_QOS, MAX_WAITING, PULSE_QOS
from ..runtime.running import DISCOVERY_S, declare_settings, require_sole_server, run_node
from ..runtime.transport import service_settings
from ..runtime.waiting import steady_timer, until, within
from .speech import Speech

# The learner must be done this long before the caller is given up on, so that its answer can still get here.
RETURN_S = 1.0
RETURN_SHARE = 0.25


class LanguageNode(Node):
    def __init__(self) -> None:
        super().__init__("language")
        self._use(declare_settings(self, LanguageSettings, self._use))
        readings("wug")  # reads the language files now, while nobody waits
        self._name, self._retries, self._calls = uuid.uuid4().hex, Retries(), 0
        self._asides = MAX_ASIDES + 1  # sentences of other talk since the last reply
        self._stalls = Stalls(time.monotonic())
        together: dict[str, Any] = {"callback_group": ReentrantCallbackGroup(), "qos_profile": DEEP_QOS}
        self._replies = self.create_publisher(String, "reply", DEEP_QOS)
        self._pulses = self.create_publisher(msg.Pulse, "learner/pulse", PULSE_QOS)
        self._pulse()
        steady_timer(self, PULSE_S, self._pulse)
        self._learner: Any = self.create_client(srv.Act, "learner/act", **together)
        self.create_service(srv.Describe, "describe", self._on_describe, **together)
        self.create_service(srv.Talk, "talk", self._on_talk, **together)
        require_sole_server(self, "describe")
        self._speech = Speech(self, self._stalls, self._on_utterance)

    def destroy_node(self) -> None:
        self._speech.close()
        super().destroy_node()

    def _use(self, settings: LanguageSettings) -> None:
        phrase("noted", settings.language)  # refuses a language that has no data file
        self._settings = settings

    def _pulse(self) -> None:
        self._stalls.earliest_s(now_s := time.monotonic())
        self._pulses.publish(msg.Pulse(sender=self._name, time_s=now_s))

    async def _on_utterance(self, text: str, arrived_s: float, earliest_s: float) -> Any:
        async def send(act: Any) -> Any:
            act.said_s, act.doubt_s = arrived_s, arrived_s - earliest_s
            await self._find_learner(arrived_s + DISCOVERY_S)
            # Nobody waits for speech, so its time runs only once it has its turn.
            return await self._call_learner(act, time.monotonic(), self._settings.timeout_s)

        return (await self._hand_on(srv.Talk.Request(text=text), Channel.OVERHEARD, send)).status

    async def _on_describe(self, request: Any, response: Any) -> Any:
        talked = await self._hand_on(request, Channel.PROGRAM, partial(self._send_call, request, time.monotonic()))
        response.status, response.reply, response.description_id = talked.status, talked.reply, talked.description_id
        response.object_id = next(iter(talked.object_ids), "") if talked.status.code == Code.OK else ""
        return response

    async def _on_talk(self, request: Any, _: Any) -> Any:
        channel = Channel.OVERHEARD if request.overheard else Channel.ADDRESSED
        return await self._hand_on(request, channel, partial(self._send_call, request, time.monotonic()))

    async def _hand_on(self, request: Any, channel: Channel, send: Callable[[Any], Awaitable[Any]]) -> Any:
        response = srv.Talk.Response(intent=Intent.NONE.value)
        response.language = request.language if request.language in languages() else self._settings.language
        try:
            require_text(request.text)
            sentences = readings(request.text, request.language or None, self._settings.name)
            sentence = next((one for one in sentences if one.language == response.language), sentences[0])
            response.intent, response.language = sentence.intent.value, sentence.language
            if self._concerns_the_learner(sentences, channel):
                act = _copy_fields(request, srv.Act.Request(meaning=meaning_text(sentences), channel=channel.value))
                act.speaker_at = act.speaker_at or self._settings.speaker_at * (channel is Channel.OVERHEARD)
                _copy_fields(await send(act), response)
        except Exception as error:  # whatever it is, the caller gets a status and the node lives on
            if not isinstance(error, GroundedLangError):
                self.get_logger().error(traceback.format_exc())
            status = Status.of(error)
            response.status = status_message(status)
            response.reply = phrase(status.reply_key, response.language)
        if response.reply:
            self._asides = 0
            self._replies.publish(String(data=response.reply))
        return response

    def _concerns_the_learner(self, sentences: Sequence[Sentence], channel: Channel) -> bool:
        """Other talk matters only if it is to be told "I did not understand", or shows that a conversation is over."""
        if channel is Channel.PROGRAM or any(sentence.intent is not Intent.NONE for sentence in sentences):
            return True
        if channel is Channel.ADDRESSED:
            return any(act.said.words for act in sentences[0].acts)
        self._asides += bool(sentences[0].acts)
        return bool(sentences[0].acts) and self._asides <= MAX_ASIDES + 1

    async def _send_call(self, request: Any, arrived_s: float, act: Any) -> Any:
        if not request.timeout_s >= 0:
            raise Refusal(Code.BAD_REQUEST, f"timeout_s is {request.timeout_s}: it must be 0 or more")
        timeout_s = min(request.timeout_s or self._settings.timeout_s, self._settings.timeout_s)
        earliest_s = min(arrived_s, self._stalls.earliest_s(time.monotonic()))
        await self._find_learner(arrived_s + min(DISCOVERY_S, timeout_s))
        content = [request.text, request.speaker, request.object_id, list(request.pixel)]
        begun = self._retries.begin(request.request_id, content, earliest_s)
        act.uid, act.said_s, act.doubt_s = begun.uid, arrived_s, arrived_s - min(earliest_s, begun.first_s)
        try:
            answer = await self._call_learner(act, earliest_s, timeout_s)
        except Refusal:
            self._retries.unanswered(begun, time.monotonic())
            raise
        self._retries.answered(begun)
        return answer

    async def _find_learner(self, deadline_s: float) -> None:
        if not await until(self, self._learner.service_is_ready, deadline_s - time.monotonic()):
            raise Refusal(Code.UNAVAILABLE, "the learner node is not running, so nothing was learned: start it")

    async def _call_learner(self, act: Any, start_s: float, timeout_s: float) -> Any:
        if self._calls >= MAX_WAITING:
            raise Refusal(Code.UNAVAILABLE, f"{MAX_WAITING} sentences are waiting for the learner: try again later")
        act.sent = msg.Pulse(sender=self._name, time_s=time.monotonic())
        act.expires_s = start_s + timeout_s - min(RETURN_S, RETURN_SHARE * timeout_s)
        future = self._learner.call_async(act)
        self._calls += 1
        answered = await within(self, future, start_s + timeout_s - time.monotonic())
        if not answered and self._stalls.earliest_s(now_s := time.monotonic()) < now_s:
            answered = await within(self, future, BACKLOG_S)  # the answer may have come while this node stood still
        self._calls -= 1
        if answered and future.result().status.code != Code.UNAVAILABLE:
            return future.result()
        self._learner.remove_pending_request(future)
        raise Refusal(
            Code.UNAVAILABLE,
            f"the learner was not done within {timeout_s:g} s, and will not store the sentence later: "
            "send it again, or raise `timeout_s`",
        )


def _copy_fields(source: Any, target: Any) -> Any:
    for name in source.get_fields_and_field_types().keys() & target.get_fields_and_field_types().keys():
        if name != "language" or source.language:
            setattr(target, name, getattr(source, name))
    return target


def main() -> int:
    with service_settings():
        return run_node(LanguageNode)
