"""The console node alone, as its HTTP clients and the other nodes see it."""

import asyncio
import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import aiohttp
import pytest
from rcl_interfaces.srv import GetParameters
from sensor_msgs.msg import CompressedImage
from std_msgs.msg import Header
from support.console import start_console
from support.ros import running, wait_for

from grounded_lang_ros import msg
from grounded_lang_ros.console.access import Access
from grounded_lang_ros.console.settings import ConsoleSettings
from grounded_lang_ros.errors import SettingError
from grounded_lang_ros.nodes.messages.stamps import stamp_of

TOKEN = "correct horse battery staple"
JSON = {"Content-Type": "application/json"}
ROUTES = [("GET", "/"), ("GET", "/live"), ("GET", "/picture"), ("POST", "/api/forget"), ("POST", "/api/new_table")]


@pytest.fixture(scope="module")
def nodes():
    with running() as nodes:
        yield nodes


@pytest.fixture(scope="module")
def port(nodes):
    address = urlsplit(start_console(nodes))
    assert (address.hostname, address.fragment) == ("127.0.0.1", "")
    return address.port


def send(port, method, path, body=None, headers=None):
    connection = HTTPConnection("127.0.0.1", port)
    connection.request(method, path, body, headers or {})
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test"},
        {"Host": "localhost.other.test"},
        {"Host": "other.test", "Origin": "http://other.test"},
        {"Host": "localhost:port"},
        {"Origin": "http://other.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_other_sites_are_refused(port, headers):
    assert {send(port, *route, "{}", JSON | headers).status for route in ROUTES} == {403}


@pytest.mark.parametrize("host", ["localhost:9000", "127.0.0.1", "[::1]:9000"])
def test_a_tunnel_from_another_port_is_served(port, host):
    response = send(port, "GET", "/", headers={"Host": host, "Origin": f"http://{host}"})
    assert response.status == 200
    assert "frame-ancestors 'none'" in response.getheader("Content-Security-Policy")


@pytest.mark.parametrize(
    ("service", "body", "cause"),
    [
        ("talk", "{", "not JSON"),
        ("talk", "[" * 20000, "not JSON"),
        ("talk", "[]", "JSON object"),
        ("talk", '{"pixel": [1, 2]}', "any of text"),
        ("talk", '{"text": 3}', "type str"),
        ("talk", r'{"text": "red\u0000 no, blue"}', "not text"),
        ("talk", r'{"text": "half an emoji \ud83d"}', "not text"),
        ("descriptions", '{"offset": -1}', "from 0"),
        ("forget", '{"description_id": true}', "type int"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_request_is_told_why(port, service, body, cause):
    response = send(port, "POST", f"/api/{service}", body, JSON)
    assert response.status == 400
    assert cause in json.loads(response.body)["status"]["message"]


def test_only_the_pages_own_files_and_services_are_served(port):
    assert send(port, "GET", "/static/main.js").status == 200
    assert send(port, "GET", "/static/..%2Fserver.py").status == 404
    assert send(port, "POST", "/api/describe", "{}", JSON).status == 404
    assert send(port, "POST", "/api/talk", "{}", {"Content-Type": "text/plain"}).status == 415
    assert send(port, "POST", "/api/talk", " " * 100_000, JSON).status == 413


def test_a_missing_node_is_named(port):
    response = send(port, "POST", "/api/words", "{}", JSON)
    assert response.status == 503
    assert "nobody serves" in json.loads(response.body)["status"]["message"]


def test_a_port_in_use_is_a_clear_error(port):
    with running(console={"port": port}) as second:
        assert second.processes.running["console"].wait() == 1
        assert "choose another port" in second.log()
        assert "Traceback" not in second.log()


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "192.0.2.7", "robot.test"])
def test_any_address_but_loopback_gets_a_token_of_its_own(host):
    tokens = {urlsplit(Access(ConsoleSettings(host=host)).address(1)).fragment for _ in range(2)}
    assert len(tokens) == 2
    assert all(token.startswith("token=") for token in tokens)


def test_a_short_token_is_refused_without_being_repeated():
    with pytest.raises(SettingError, match="at least 16") as refusal:
        ConsoleSettings(token="hunter2")
    assert "hunter2" not in str(refusal.value)


def test_a_given_token_locks_everything_and_no_node_can_read_it():
    with running() as nodes:
        port = urlsplit(start_console(nodes, token=TOKEN, host_names=["robot.test"])).port
        assert {send(port, *route, "{}", JSON).status for route in ROUTES} == {401}
        assert send(port, "POST", "/unlock", TOKEN[:-1]).status == 401
        cookie = send(port, "POST", "/unlock", TOKEN).getheader("Set-Cookie")
        granted = cookie.partition(";")[0]
        assert "HttpOnly" in cookie and "SameSite=Strict" in cookie

        def status(host, cookie):
            return send(port, "GET", "/", headers={"Host": host, "Cookie": cookie}).status

        assert [status(host, granted) for host in ("robot.test", "192.0.2.7:80", "other.test")] == [200, 200, 403]
        assert status("robot.test", cookie.partition("=")[0] + "=guess") == 401

        [value] = nodes.call("console/get_parameters", GetParameters, names=["token"]).values
        assert value.string_value == ""
        assert TOKEN not in nodes.log()


class Cameras:
    """Publishes what capture and the learner would, with a frame's number in place of its JPEG."""

    def __init__(self, node):
        self.pictures = node.create_publisher(CompressedImage, "preview/compressed", 10)
        self.detections = node.create_publisher(msg.DetectionArray, "detections", 10)

    def subscribers(self):
        return self.pictures.get_subscription_count() + self.detections.get_subscription_count()

    def show(self, number, source="/left"):
        header = Header(stamp=stamp_of(number), frame_id="camera")
        seen = [msg.Detection(object_id=str(number))]
        self.pictures.publish(CompressedImage(header=header, data=[number]))
        self.detections.publish(msg.DetectionArray(header=header, source=source, detections=seen))


@pytest.fixture(scope="module")
def cameras(nodes):
    return Cameras(nodes.client.node)


def with_socket(port, cameras, use):
    async def connect():
        async with aiohttp.ClientSession() as session, session.ws_connect(f"ws://127.0.0.1:{port}/live") as socket:
            wait_for(lambda: cameras.subscribers() == 2, "the subscriptions")
            await asyncio.wait_for(use(socket), 90)

    asyncio.run(connect())
    wait_for(lambda: cameras.subscribers() == 0, "the subscriptions to end")


async def next_frame(socket, source=""):
    """Return the number of the picture, if a new one came, and the state."""
    await socket.send_str(source)
    first = (await socket.receive()).data
    return (first[0], await socket.receive_json()) if isinstance(first, bytes) else (None, json.loads(first))


def test_frames_are_neither_taken_without_a_browser_nor_queued_for_a_slow_one(port, cameras):
    async def use(socket):
        for number in range(1, 30):
            cameras.show(number)
            await asyncio.sleep(0.01)
        with pytest.raises(asyncio.TimeoutError):
            await socket.receive(timeout=0.6)
        numbers = []
        while 30 not in numbers:
            cameras.show(30)
            numbers.append((await next_frame(socket))[0])
        assert len(set(numbers) - {None}) < 10

    assert cameras.subscribers() == 0
    with_socket(port, cameras, use)


def test_of_two_cameras_each_picture_goes_with_its_own_objects(port, cameras):
    async def use(socket):
        for source, wanted in (("/right", 102), ("/left", 101)):
            number, state = None, {}
            while number is None or state["sources"] != ["/left", "/right"]:
                for shown in ((101, "/left"), (102, "/right")):
                    cameras.show(*shown)
                    await asyncio.sleep(0.05)
                number, state = await next_frame(socket, source)
            assert (number, state["objects"][0]["id"], state["source"]) == (wanted, str(wanted), source)

    with_socket(port, cameras, use)
