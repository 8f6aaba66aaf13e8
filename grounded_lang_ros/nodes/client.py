"""A plain-Python client of a running robot, for commands, the teaching page, tests and benchmarks."""

from __future__ import annotations

import math
import os
import threading
import time
from collections.abc import Callable
from typing import Any

import rclpy
from rclpy.context import Context
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import QoSProfile
from rclpy.signals import SignalHandlerOptions

from .. import srv
from ..dialogue.status import Code, Refusal
from .messages.fields import filled
from .messages.types import service_type
from .runtime.queues import DEEP_QOS

# The time that DDS is given to find a service.
DISCOVERY_S = 5.0
# A service that can give up is told to within this share of the caller's time, so that it is the one to say so.
SERVICE_SHARE = 0.9


class Client:
    """Calls the services of one namespace, from any thread. It spins by itself.

    with Client() as robot:
        robot.call("ask", text="is this yellow?", pixel=[320, 240]).verdict
    """

    def __init__(
        self, namespace: str = "/grounded_lang", name: str = "", ros_arguments: list[str] | None = None
    ) -> None:
        self._context = Context()
        rclpy.init(args=ros_arguments or [], context=self._context, signal_handler_options=SignalHandlerOptions.NO)
        self.node = rclpy.create_node(
            name or f"client_{os.getpid()}",
            namespace=namespace,
            context=self._context,
            enable_rosout=bool(name),
            start_parameter_services=bool(name),
        )
        self._clients: dict[str, Any] = {}
        self._lock = threading.Lock()
        self._closed = False
        # Responses come on a node and thread of their own, so that a callback of `node` may wait for one.
        self._caller = rclpy.create_node(
            f"_{self.node.get_name()}_calls",
            namespace=self.node.get_namespace(),
            context=self._context,
            use_global_arguments=False,
            enable_rosout=False,
            start_parameter_services=False,
        )
        self._spinners: dict[Node, tuple[SingleThreadedExecutor, threading.Thread]] = {}
        for node in (self.node, self._caller):
            executor = SingleThreadedExecutor(context=self._context)
            executor.add_node(node)
            thread = threading.Thread(target=self._spin, args=[executor], daemon=True)
            self._spinners[node] = (executor, thread)
            thread.start()

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed = True
        for node, (executor, thread) in self._spinners.items():
            # A wake alone would not end `spin_once`, which waits on until it has done something.
            executor.create_task(lambda: None)
            thread.join()
            executor.shutdown()
            node.destroy_node()
        self._context.try_shutdown()

    def ready(self, service: str, kind: Any = None) -> bool:
        return self._client(service, kind).service_is_ready()

    def call(
        self,
        service: str,
        kind: Any = None,
        *,
        timeout_s: float = 30.0,
        discovery_s: float = DISCOVERY_S,
        **fields: Any,
    ) -> Any:
        """Return a service's response. `kind` is its type, where the name does not give it.

        A value that its field cannot hold is refused. A `describe` or `talk` that times out is not stored later.
        """
        if not timeout_s > 0:
            raise Refusal(Code.BAD_REQUEST, f"timeout_s is {timeout_s}: it must be more than 0")
        client = self._client(service, kind)
        if client.srv_type in (srv.Describe, srv.Talk) and math.isfinite(timeout_s):
            fields["timeout_s"] = SERVICE_SHARE * timeout_s
        request = filled(client.srv_type.Request, fields)
        deadline = time.monotonic() + discovery_s
        while self._closed or not client.service_is_ready():
            if self._closed or time.monotonic() >= deadline:
                raise Refusal(
                    Code.UNAVAILABLE,
                    f"nobody serves {self.node.resolve_service_name(service)}: start the nodes with "
                    "`grounded-lang up`, and check that ROS_DOMAIN_ID and the namespace are the same",
                )
            time.sleep(0.01)
        done = threading.Event()
        future = client.call_async(request)
        future.add_done_callback(lambda _: done.set())
        deadline = time.monotonic() + timeout_s
        while not (future.done() or done.wait(0.2)):
            # Otherwise a program that has closed its client could not exit while a thread still waits here.
            if self._closed or time.monotonic() >= deadline:
                client.remove_pending_request(future)
                raise Refusal(
                    Code.UNAVAILABLE, f"`{service}` did not answer within {timeout_s:g} s: see the nodes' log"
                )
        return future.result()

    def subscribe(self, topic: str, kind: Any, callback: Callable[[Any], None], qos: QoSProfile | int = 10) -> Any:
        """Call back with each message, on a thread that may itself `call`. `unsubscribe` takes what this returns."""
        return self.node.create_subscription(kind, topic, callback, qos)

    def unsubscribe(self, subscription: Any) -> None:
        # On the spinning thread, which would fail on a subscription that vanished while it was waited on.
        executor, _ = self._spinners[self.node]
        executor.create_task(self.node.destroy_subscription, subscription)

    def _client(self, service: str, kind: Any) -> Any:
        with self._lock:
            if service not in self._clients:
                kind = kind or service_type(service)
                self._clients[service] = self._caller.create_client(
                    kind, self.node.resolve_service_name(service), qos_profile=DEEP_QOS
                )
            return self._clients[service]

    def _spin(self, executor: SingleThreadedExecutor) -> None:
        while not self._closed:
            executor.spin_once(0.5)


def checked(response: Any) -> Any:
    """Return a response, or raise its status if that is not OK."""
    if response.status.code != Code.OK:
        raise Refusal(Code(response.status.code), response.status.message)
    return response
