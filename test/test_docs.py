"""The manual says what the code does."""

import re
import runpy
import shlex
from pathlib import Path

import pytest
from rcl_interfaces.srv import ListParameters
from support.camera import CAPTURE, LiveCamera
from support.ros import running

from grounded_lang_ros.cli.main import make_parser
from grounded_lang_ros.dialogue.status import Code
from grounded_lang_ros.nodes.bringup.config import fields_of
from grounded_lang_ros.sources.simulation import Thing, render

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
INTERFACE = (ROOT / "docs" / "interface.md").read_text("utf-8")
REFERENCE = runpy.run_path(str(ROOT / "docs" / "reference.py"))
# What every ROS node, or every lifecycle node, has.
COMMON = re.compile(r"^/(rosout|parameter_events)$|^(rcl_interfaces|lifecycle_msgs|type_description_interfaces)/")


def examples(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


@pytest.fixture(scope="module")
def nodes():
    with running(capture=CAPTURE, language={}, learner={"max_frame_age_s": 30}) as nodes, LiveCamera(nodes) as camera:
        nodes.table = render([Thing("cube", "blue", -0.1), Thing("cube", "red", 0.1)])
        camera.show(nodes.table)
        nodes.call("talk", text="hello")
        yield nodes


def test_the_configuration_and_the_parameter_page_are_up_to_date():
    for path, text in REFERENCE["files"]().items():
        assert path.read_text("utf-8") == text, "run `make reference`"


def test_the_python_examples_run(nodes, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number, thing in enumerate(nodes.table.things):
        nodes.call("describe", text=thing.description, pixel=nodes.table.pixel(number))
    variables = {}
    for example in examples("python.md"):
        exec(example.replace("/grounded_lang", nodes.namespace), variables)
    assert variables["pose"].pose.position.x == pytest.approx(nodes.table.boxes[0].center_m[0], abs=0.01)


@pytest.mark.parametrize("name", ["capture", "language", "learner"])
def test_each_node_has_the_topics_and_services_of_its_table(nodes, name):
    section = INTERFACE.split(f"## {name}\n")[1].split("\n## ")[0]
    documented = set(re.findall(r"\| (subscribes|publishes|serves) \| `(\S+)` \| `(\S+)`", section))
    graph = nodes.client.node
    found = {
        (role, topic.removeprefix(f"{nodes.namespace}/"), re.sub("(msg|srv)/|grounded_lang_ros/", "", kind))
        for role, listing in (
            ("subscribes", graph.get_subscriber_names_and_types_by_node),
            ("publishes", graph.get_publisher_names_and_types_by_node),
            ("serves", graph.get_service_names_and_types_by_node),
        )
        for topic, [kind] in listing(name, nodes.namespace)
        if not (COMMON.search(topic) or COMMON.search(kind))
    }
    assert found == documented


@pytest.mark.parametrize("name", ["capture", "language", "learner"])
def test_each_node_has_the_parameters_of_its_table(nodes, name):
    declared = set(nodes.call(f"{name}/list_parameters", ListParameters).result.names)
    assert declared - {"use_sim_time", "start_type_description_service"} == {f.name for f in fields_of(name)}


def test_every_status_code_is_listed():
    assert re.findall(r"\| (\d+) \| `(\w+)`", INTERFACE) == [(str(code.value), code.name) for code in Code]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_commands_parse(page):
    text = page.read_text("utf-8")
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
    for command in re.findall(r"^(?:\$ )?(?:\S*/)?grounded-lang ([^[\n]*)$", text.replace("\\\n", ""), re.MULTILINE):
        assert make_parser().parse_args(shlex.split(command.split(" > ")[0], comments=True)).run
