"""A camera driver that can be made to misbehave."""

import itertools
import threading
import time
from contextlib import contextmanager

from grounded_lang_ros.sources.camera.topics import OWN_TOPICS

PERIOD_S = 0.05


@contextmanager
def driver(nodes, send, topics=None, qos=5):
    """Publish what `send(number, stamp_s)` returns: messages by role, or a message type to advertise alone."""
    node, publishers, stopped = nodes.client.node, {}, threading.Event()
    names = OWN_TOPICS.by_role() | (topics or {})

    def run():
        for number in itertools.count():
            for role, message in send(number, time.time()).items():
                kind = message if isinstance(message, type) else type(message)
                if role not in publishers:
                    offered = qos.get(role, 5) if isinstance(qos, dict) else qos
                    publishers[role] = node.create_publisher(kind, names[role], offered)
                if message is not kind:
                    publishers[role].publish(message)
            if stopped.wait(PERIOD_S):
                return

    thread = threading.Thread(target=run)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
        for publisher in publishers.values():
            node.executor.create_task(node.destroy_publisher, publisher)
        topics_used = [node.resolve_topic_name(names[role]) for role in publishers]
        nodes.wait_for(lambda: not any(map(node.count_publishers, topics_used)), "the driver to go")
