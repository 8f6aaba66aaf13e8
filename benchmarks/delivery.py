"""How many frames of a 30 Hz camera come out as `detections`, how late, and at what cost in CPU.

    python benchmarks/delivery.py [--sizes 640x480 1280x720] [--seconds 10] [--queue 1]

The camera is a process of its own with Fast DDS's default settings and reliable QoS, as a driver
would be. It sends a simulated table of six objects, still or with the camera swaying. `arrived`
counts the pairs that reach a process which subscribes as capture does, and does nothing else.
"""

import argparse
import multiprocessing
import os
import tempfile
import threading
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np

os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
os.environ.setdefault("ROS_DOMAIN_ID", "77")

from grounded_lang_ros import msg
from grounded_lang_ros.nodes.bringup.processes import Processes
from grounded_lang_ros.nodes.capture.camera_input import CameraInput
from grounded_lang_ros.nodes.capture.settings import CaptureSettings
from grounded_lang_ros.nodes.client import Client
from grounded_lang_ros.nodes.messages.frames import camera_messages
from grounded_lang_ros.nodes.messages.stamps import stamp_of
from grounded_lang_ros.nodes.runtime.transport import image_transport_settings, receive_buffer_limit_bytes
from grounded_lang_ros.sources.camera.frames import Frame
from grounded_lang_ros.sources.camera.topics import OWN_TOPICS
from grounded_lang_ros.sources.simulation import Viewpoint, random_things, render
from grounded_lang_ros.stamps import nanoseconds

RATE_HZ = 30
WARM_UP_S = 3.0
SCENE_FRAMES = 12
NAMESPACE = "/delivery"
THINGS = random_things(0, 6)


def scenes(size, moving):
    """Return frames to send in a cycle. The camera turns about 12 degrees a second."""
    if not moving:
        still = render(THINGS, size=size)
        return [still.with_noise(seed) for seed in range(SCENE_FRAMES)]
    there = [render(THINGS, n, size=size, viewpoint=Viewpoint(azimuth_rad=0.007 * n)) for n in range(SCENE_FRAMES)]
    return there + there[-2:0:-1]


def camera(make_scenes, seconds, queue, pipe):
    """Send frames, each stamped as it leaves. Tell when the measured ones begin, and then their stamps."""
    frames = [camera_messages(Frame(s.color, s.depth, s.camera, 1, "camera", 0.0)) for s in make_scenes()]
    with Client(NAMESPACE) as client:
        topics = OWN_TOPICS.by_role()
        outs = {role: client.node.create_publisher(type(m), topics[role], queue) for role, m in frames[0].items()}
        while not all(out.get_subscription_count() for out in outs.values()):
            time.sleep(0.05)
        start_s, unmeasured, stamps = time.monotonic(), round(WARM_UP_S * RATE_HZ), []
        for number in range(unmeasured + round(seconds * RATE_HZ)):
            time.sleep(max(0.0, start_s + number / RATE_HZ - time.monotonic()))
            if number == unmeasured:
                pipe.send(None)
            stamps.append(time.time_ns())
            for role, message in frames[number % len(frames)].items():
                message.header.stamp = stamp_of(stamps[-1])
                outs[role].publish(message)
        pipe.send(stamps[unmeasured:])
        time.sleep(1.0)


def film(make_scenes, args, during_warm_up=lambda: None, at_start=lambda: None, at_end=lambda: None):
    context = multiprocessing.get_context("spawn")
    pipe, far_end = context.Pipe()
    process = context.Process(target=camera, args=(make_scenes, args.seconds, args.queue, far_end), daemon=True)
    process.start()
    far_end.close()
    threading.Thread(target=during_warm_up, daemon=True).start()
    pipe.recv()
    at_start()
    stamps = pipe.recv()
    at_end()
    process.join()
    return stamps


def share_that_arrives(size, args):
    arrived = set()
    with image_transport_settings():
        client = Client(NAMESPACE)
    with client:
        source = CameraInput(client.node, CaptureSettings(find_camera=False), lambda read: arrived.add(read().stamp_ns))
        client.node.create_timer(0.2, source.refresh)
        sent = film(partial(scenes, size, False), args)
    return len(arrived.intersection(sent)) / len(sent)


def cpu_s(processes):
    ticks = {name: Path(f"/proc/{child.pid}/stat").read_text().split()[13:15] for name, child in processes.items()}
    return {name: sum(map(int, pair)) / os.sysconf("SC_CLK_TCK") for name, pair in ticks.items()}


@contextmanager
def three_nodes(**learner_settings):
    """Yield the processes and a client, once the learner answers. Its memory is empty."""
    with tempfile.TemporaryFile() as log, Processes(NAMESPACE, log=log) as nodes, Client(NAMESPACE) as client:
        nodes.start({"capture": {"find_camera": False}, "language": {}, "learner": {"memory": "", **learner_settings}})
        client.call("words", discovery_s=120.0)
        yield nodes, client


def end_to_end(nodes, client, make_scenes, args, taught=THINGS, on_frame=lambda seen: None):
    """Return the share of frames that came out, their median and 99% delays, and the cores that each node took."""
    delays_ms, newest, cpu = {}, [], []

    def on_detections(seen):
        delays_ms[nanoseconds(seen.header.stamp)] = (time.time_ns() - nanoseconds(seen.header.stamp)) / 1e6
        newest[:] = seen.detections
        on_frame(seen)

    def teach():
        while not newest:
            time.sleep(0.05)
        for item, thing in zip(list(newest), taught, strict=False):
            client.call("describe", text=thing.description, object_id=item.object_id)

    def read_cpu():
        cpu.append((time.monotonic(), cpu_s(nodes.running)))

    listening = client.subscribe("detections", msg.DetectionArray, on_detections, 100)
    sent = film(make_scenes, args, teach, read_cpu, read_cpu)
    client.unsubscribe(listening)
    nodes.check()
    (start_s, before), (end_s, after) = cpu
    cores = {name: (after[name] - before[name]) / (end_s - start_s) for name in after}
    delays = [delays_ms[stamp] for stamp in sent if stamp in delays_ms]
    return len(delays) / len(sent), *np.percentile(delays or [np.nan], [50, 99]), cores


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sizes", nargs="+", default=["640x480", "1280x720", "1920x1080"])
    parser.add_argument("--seconds", type=float, default=10.0)
    parser.add_argument("--queue", type=int, default=1, help="the camera's history depth; 1 is the hardest")
    args = parser.parse_args()
    print(f"receive buffer {receive_buffer_limit_bytes() // 1024} KB, load {os.getloadavg()[0]:.1f}\n")
    print("| size | arrived | scene | came out | median ms | 99% ms | capture, cores | three nodes, cores |")
    print("|---" * 8 + "|")
    for name in args.sizes:
        size = tuple(map(int, name.split("x")))
        arrived = share_that_arrives(size, args)
        for moving in (False, True):
            with three_nodes() as (nodes, client):
                *delivered, cores = end_to_end(nodes, client, partial(scenes, size, moving), args)
            figures = "{:.1%} | {:.0f} | {:.0f} | {:.2f} | {:.2f}".format(
                *delivered, cores["capture"], sum(cores.values())
            )
            print(f"| {name} | {arrived:.1%} | {'moving' if moving else 'still'} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
