"""The language node: works out what a sentence does, hands it to the learner, and replies."""

from __future__ import annotations

from typing import Any

from rclpy.callback_groups import MutuallyExclusiveCallbackGroup, ReentrantCallbackGroup
from rclpy.node import Node
from std_msgs.msg import String

from .. import srv
from ..dialogue.settings import LanguageSettings
from ..dialogue.status import Code, Refusal, Status, require_text
from ..errors import GroundedLangError
from ..language import languages, parse, phrase
from ..language.contract import Intent
from .runtime import DISCOVERY_S, declare_settings, require_sole_server, run_node
from .statuses import status_message
from .transport import service_settings
from .waiting import until, within

QUEUED_SENTENCES = 100
TEACHING = (Intent.DESCRIBE.value, Intent.CORRECT.value)


class LanguageNode(Node):
    def __init__(self) -> None:
        super().__init__("language")
        self._use(declare_settings(self, LanguageSettings, self._use))
        together = ReentrantCallbackGroup()
        self._replies = self.create_publisher(String, "reply", QUEUED_SENTENCES)
        self._learner: Any = self.create_client(srv.Act, "learner/act", callback_group=together)
        self.create_service(srv.Describe, "describe", self._on_describe, callback_group=together)
        self.create_service(srv.Talk, "talk", self._on_talk, callback_group=together)
        require_sole_server(self, "describe")
        # One at a time, so that a question is not answered before the description ahead of it is learned.
        in_turn = MutuallyExclusiveCallbackGroup()
        hear: Any = self._on_utterance  # rclpy awaits a coroutine, though its annotations do not say so
        self.create_subscription(String, "utterance", hear, QUEUED_SENTENCES, callback_group=in_turn)

    def _use(self, settings: LanguageSettings) -> None:
        phrase("noted", settings.language)  # refuses a language that has no data file
        self._settings = settings

    async def _on_utterance(self, message: String) -> None:
        if message.data.strip():
            response = await self._on_talk(srv.Talk.Request(text=message.data), srv.Talk.Response())
            if response.status.code != Code.OK:
                self.get_logger().warning(response.status.message)

    async def _on_describe(self, request: Any, response: Any) -> Any:
        talked = await self._hand_on(request, srv.Talk.Response(), only_teaching=True)
        response.status, response.reply, response.description_id = talked.status, talked.reply, talked.description_id
        response.object_id = talked.object_ids[0] if talked.status.code == Code.OK else ""
        return response

    async def _on_talk(self, request: Any, response: Any) -> Any:
        return await self._hand_on(request, response, only_teaching=False)

    async def _hand_on(self, request: Any, response: Any, only_teaching: bool) -> Any:
        response.intent = Intent.NONE.value
        response.language = request.language if request.language in languages() else self._settings.language
        try:
            require_text(request.text)
            sentence = parse(request.text, request.language or None, self._settings.language)
            response.intent, response.language = sentence.intent.value, sentence.language
            if only_teaching and response.intent not in TEACHING:
                raise Refusal(Code.NOT_A_DESCRIPTION, _why_not_a_description(sentence.intent))
            if sentence.intent is not Intent.NONE:
                _copy_fields(await self._call_learner(request, response.intent), response)
        except GroundedLangError as error:
            status = Status.of(error)
            response.status = status_message(status)
            response.reply = phrase(status.reply_key, response.language)
        if response.reply:
            self._replies.publish(String(data=response.reply))
        return response

    async def _call_learner(self, request: Any, intent: str) -> Any:
        if not await until(self, self._learner.service_is_ready, min(DISCOVERY_S, self._settings.timeout_s)):
            raise Refusal(Code.UNAVAILABLE, "the learner node is not running, so nothing was learned: start it")
        future = self._learner.call_async(_copy_fields(request, srv.Act.Request(intent=intent)))
        if not await within(self, future, self._settings.timeout_s):
            self._learner.remove_pending_request(future)
            raise Refusal(
                Code.UNAVAILABLE,
                f"the learner did not answer within {self._settings.timeout_s:g} s: "
                "`descriptions` shows whether it stored the sentence",
            )
        return future.result()


def _copy_fields(source: Any, target: Any) -> Any:
    for name in source.get_fields_and_field_types():
        if name != "language" or source.language:
            setattr(target, name, getattr(source, name))
    return target


def _why_not_a_description(intent: Intent) -> str:
    services = {Intent.ASK: "ask", Intent.IDENTIFY: "identify", Intent.FIND: "find"}
    if intent in services:
        return f"that is a question or request, so nothing was learned: send it to `{services[intent]}` or `talk`"
    return 'that sentence describes nothing, so nothing was learned: say what the object is, as in "this is a red cup"'


def main() -> int:
    with service_settings():
        return run_node(LanguageNode)


if __name__ == "__main__":
    raise SystemExit(main())
