"""What every node does alike: start, take its settings, wait for work, and stop without a traceback."""

from __future__ import annotations

import dataclasses
import os
import signal
import sys
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, TypeVar

import rclpy
from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor, SetParametersResult
from rclpy.executors import ExternalShutdownException, SingleThreadedExecutor
from rclpy.node import Node, NodeNameNonExistentError
from rclpy.parameter import Parameter
from rclpy.signals import SignalHandlerOptions

from ...errors import GroundedLangError, SettingError
from ...settings import Settings
from ..bringup.parameter_file import type_of
from .waiting import steady_timer

S = TypeVar("S", bound=Settings)
# A node that has just started finds the others, and is found, within this time.
DISCOVERY_S = 2.0


def run_node(factory: Callable[[], Node]) -> int:
    """Spin a node until SIGINT or SIGTERM, or until it raises SystemExit. Return the process's exit status."""
    stopping = False
    node: Node | None = None

    def stop(*_: object) -> None:
        nonlocal stopping
        stopping = True
        if node is None:  # still starting, which can take long with a large memory
            os._exit(0)

    # A flag, not an exception: a callback that was cut in two could leave a request half done.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    executor = SingleThreadedExecutor()
    try:
        node = factory()
        executor.add_node(node)
        # Python runs a signal's handler only between waits.
        steady_timer(node, 0.2, lambda: None)
        while not stopping:
            executor.spin_once()
    except GroundedLangError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except ExternalShutdownException:
        pass
    finally:
        # Shutting down destroys every node of the context, and one that failed to start is only half made.
        if node is not None:
            node.destroy_node()
            rclpy.try_shutdown()
    return 0


def require_sole_server(node: Node, service: str) -> None:
    """End this node if, as it starts, another turns out to serve `service`. Each would take every sentence."""
    deadline = time.monotonic() + DISCOVERY_S

    def check() -> None:
        if count_servers(node, service) > 1:
            raise SettingError(
                f"another {node.get_name()} node is already running in {node.get_namespace()}: "
                "stop it, or choose another namespace or ROS_DOMAIN_ID"
            )
        if time.monotonic() > deadline:
            timer.cancel()

    timer = steady_timer(node, 0.05, check)


def count_servers(node: Node, service: str) -> int:
    """Count the nodes that serve `service`.

    Humble has no `Node.count_services`. That would also count a killed node, for as long as a discovery server
    remembers it.
    """
    name, count = node.resolve_service_name(service), 0
    for other in node.get_node_names_and_namespaces():
        with suppress(NodeNameNonExistentError):  # it has just ended
            count += name in dict(node.get_service_names_and_types_by_node(*other))
    return count


def declare_settings(
    node: Node, kind: type[S], on_change: Callable[[S], None] | None = None, fixed: Collection[str] = ()
) -> S:
    """Declare a parameter for each field, and return their values.

    A later change is checked, then passed to `on_change`, which may refuse it by raising SettingError.
    Without `on_change`, and for the names in `fixed`, parameters are read-only.
    """
    fields = {field.name: field for field in dataclasses.fields(kind)}
    given = {name: value.value for name, value in node._parameter_overrides.items() if name in fields}
    settings = kind(**{name: _typed(fields[name], value) for name, value in given.items()})
    for name, field in fields.items():
        value = getattr(settings, name)
        descriptor = _describe(field, read_only=on_change is None or name in fixed)
        node.declare_parameter(
            name, list(value) if isinstance(value, tuple) else value, descriptor, ignore_override=True
        )

    def change(parameters: list[Parameter]) -> SetParametersResult:
        nonlocal settings
        try:
            changes = {new.name: _typed(fields[new.name], new.value) for new in parameters if new.name in fields}
            if changes and on_change:
                changed = dataclasses.replace(settings, **changes)
                on_change(changed)
                settings = changed
        except GroundedLangError as error:
            return SetParametersResult(successful=False, reason=str(error))
        return SetParametersResult(successful=True)

    node.add_on_set_parameters_callback(change)
    return settings


def _typed(field: dataclasses.Field[Any], value: Any) -> Any:
    """Return `value` as the field's type. People write 2 for 2.0, which ROS alone would refuse."""

    def convert(item: Any, wanted: Any) -> Any:
        if type(item) is wanted or (wanted is float and type(item) is int):
            return wanted(item)
        raise SettingError(f"{field.name} is {value!r}: it must be of the same type as {field.default!r}")

    kind, many = type_of(field)
    if many and not isinstance(value, str | int | float):
        return tuple(convert(item, kind) for item in value or ())
    return convert(value, type(field.default))


def _describe(field: dataclasses.Field[Any], read_only: bool) -> ParameterDescriptor:
    # Types are checked by `_typed`, whose message is clearer and which knows an empty list's type.
    descriptor = ParameterDescriptor(
        description=field.metadata["description"], read_only=read_only, dynamic_typing=True
    )
    low, high = field.metadata["low"], field.metadata["high"]
    if field.metadata["choices"]:
        descriptor.additional_constraints = "one of " + ", ".join(map(repr, field.metadata["choices"]))
    elif low is not None and high is not None and isinstance(field.default, float):
        descriptor.floating_point_range = [FloatingPointRange(from_value=float(low), to_value=float(high))]
    elif low is not None and high is not None:
        descriptor.integer_range = [IntegerRange(from_value=int(low), to_value=int(high))]
    return descriptor
