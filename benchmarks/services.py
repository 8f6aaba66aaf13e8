"""Every service, the `utterance` topic and the page, while frames flow, with UMBC already taught."""

import json
import queue
import threading
import time
import urllib.request

import numpy as np
from rcl_interfaces.srv import GetParameterTypes
from std_msgs.msg import String

from grounded_lang_ros import msg
from grounded_lang_ros.nodes.client import Client, checked

from .robot import NAMESPACE, NODES, resident_mb, running, workplace
from .timing import header, milliseconds, row

CALLS = 200
SLOW_CALLS = 20
PAGE_PORT = 8777


def paced(work, count):
    """Time calls that are spread over the frames, as people's are, not sent back to back."""
    times = []
    for number in range(count):
        time.sleep(0.007)
        times.append(milliseconds(work, [number])[0])
    return times


def post(service, **fields):
    address, headers = f"http://127.0.0.1:{PAGE_PORT}/api/{service}", {"Content-Type": "application/json"}
    with urllib.request.urlopen(urllib.request.Request(address, json.dumps(fields).encode(), headers)) as response:
        return json.load(response)


def while_teaching(object_id, work):
    done = threading.Event()

    def teach():
        with Client(NAMESPACE, "teacher") as teacher:
            while not done.is_set():
                teacher.call("describe", text="a small toy", object_id=object_id)

    thread = threading.Thread(target=teach)
    thread.start()
    time.sleep(1.0)
    try:
        return paced(work, CALLS)
    finally:
        done.set()
        thread.join()


def main():
    with workplace() as folder, running(folder, console=True, port=PAGE_PORT) as (processes, client):
        frames, replies, taught = queue.Queue(), queue.Queue(), []
        listening = client.subscribe("detections", msg.DetectionArray, frames.put)
        thing = frames.get().detections[0].object_id
        client.unsubscribe(listening)
        client.subscribe("reply", String, replies.put)
        mouth = client.node.create_publisher(String, "utterance", 10)

        def call(service, **fields):
            return checked(client.call(service, **fields))

        def ask(_):
            call("ask", text="is this yellow?", object_id=thing)

        def describe(_):
            taught.append(call("describe", text="a yellow block", object_id=thing).description_id)
            ask(_)

        def utter(_):
            mouth.publish(String(data="is this yellow"))
            replies.get(timeout=10)

        time.sleep(1.0)
        work = {
            "an empty call to the learner": (
                lambda _: client.call("learner/get_parameter_types", GetParameterTypes),
                CALLS,
            ),
            "`ask`": (ask, CALLS),
            "`find`": (lambda _: call("find", text="the yellow cube"), CALLS),
            "`identify`": (lambda _: call("identify", object_id=thing), CALLS),
            "a question, `utterance` to `reply`": (utter, CALLS),
            "a question through `talk`": (lambda _: call("talk", text="is this yellow?", object_id=thing), CALLS),
            "`describe`, then `ask`": (describe, SLOW_CALLS),
            "`forget`": (lambda number: call("forget", description_id=taught[number]), SLOW_CALLS),
            "`next_question`": (lambda _: call("next_question"), SLOW_CALLS),
            "`words`": (lambda _: call("words"), SLOW_CALLS),
            "`examples`": (lambda _: call("examples", word="yellow", limit=12), SLOW_CALLS),
            "`descriptions`": (lambda _: call("descriptions"), SLOW_CALLS),
            "a question, from the page": (lambda _: post("talk", text="is this red?", object_id=thing), CALLS),
            "the vocabulary, from the page": (lambda _: post("words"), SLOW_CALLS),
        }
        times = {name: paced(run, count) for name, (run, count) in work.items()}
        times["`ask`, while another client teaches without pause"] = while_teaching(thing, ask)
        sizes = resident_mb(processes)
    empty = np.median(next(iter(times.values())))
    header("over ROS", "median ms", "99% ms", "times an empty call")
    for name, own in times.items():
        row(name, *np.percentile(own, [50, 99]), np.median(own) / empty)
    header("resident MB", *NODES, "together")
    row("", *sizes, sum(sizes))


if __name__ == "__main__":
    main()
