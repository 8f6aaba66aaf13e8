"""The manual says what the code does."""

import doctest
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import time
import uuid
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest
from rcl_interfaces.srv import ListParameters
from support.blocks import write_blocks
from support.camera import CAPTURE, LiveCamera
from support.manual import PACKAGE, PAGES, ROOT, blocks, run_examples, unknown_names
from support.priors import require_model
from support.ros import running

from grounded_lang_ros import msg
from grounded_lang_ros.cli.main import make_parser
from grounded_lang_ros.dialogue.status import Code
from grounded_lang_ros.language import Intent, parse
from grounded_lang_ros.language.files import FOLDER
from grounded_lang_ros.nodes.bringup.config import SETTINGS, fields_of, read_config
from grounded_lang_ros.sources.simulation import Thing, render

NAME = attrgetter("name")
INTERFACE = (ROOT / "docs" / "interface.md").read_text("utf-8")
LANGUAGES = ROOT / "docs" / "languages.md"
WITH_EXAMPLES = [page for page in PAGES if "```python" in page.read_text("utf-8") and page != LANGUAGES]
REFERENCE = runpy.run_path(str(ROOT / "docs" / "reference.py"))
# What every ROS node, or every lifecycle node, has.
COMMON = re.compile(r"^/(rosout|parameter_events)$|^(rcl_interfaces|lifecycle_msgs|type_description_interfaces)/")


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


def names_for(page, request):
    """Return what the page's examples take for granted, and prepare the files and nodes that they use."""
    if page.name == "architecture.md":
        return {"service": lambda method: method, "Any": object}
    if page.name == "evaluation.md":
        write_blocks(Path("blocks"))
    if page.name == "prior.md":
        require_model()
    if page.name == "running.md":
        pytest.importorskip("launch_ros", reason="the ROS wheels have no launch")
    if page.name in ("python.md", "interface.md"):
        nodes = request.getfixturevalue("nodes")
        for number, thing in enumerate(nodes.table.things):
            nodes.call("describe", text=thing.description, pixel=nodes.table.pixel(number))
        return {"nodes": nodes, "robot": nodes.client, "Status": msg.Status, "time": time, "uuid": uuid}
    return {}


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=NAME)
def test_the_examples_run_and_print_what_the_page_shows(page, request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text("utf-8"), names_for(page, request)
    if nodes := names.get("nodes"):
        text = text.replace('"/grounded_lang"', f'"{nodes.namespace}"')
    run_examples(text, names)
    if page.name == "python.md":
        assert names["pose"].pose.position.x == pytest.approx(nodes.table.boxes[0].center_m[0], abs=0.01)
    if page.name == "running.md":
        assert names["generate_launch_description"]().entities


def test_the_language_that_the_page_adds_works_as_shown(tmp_path):
    def shown(kind):
        return "".join(body for language, body in blocks(LANGUAGES.read_text("utf-8")) if language == kind)

    folder = shutil.copytree(FOLDER, tmp_path / "data")
    english = (folder / "en.yaml").read_text("utf-8")
    (folder / "de.yaml").write_text(shown("yaml") + english[english.index("\nwording:") :], "utf-8")
    # A process reads the list of languages once, and the other tests must not meet this one.
    script = "import pathlib, grounded_lang_ros.language.files as files\nfiles.FOLDER = pathlib.Path('data')\n"
    (tmp_path / "example.py").write_text(script + shown("python"), "utf-8")
    ran = subprocess.run([sys.executable, "example.py"], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stdout) == (0, shown("text")), ran.stderr


def test_every_intent_is_listed_with_sentences_that_have_it():
    table = LANGUAGES.read_text("utf-8").split("| intent | examples |\n|---|---|\n")[1].split("\n\n")[0]
    seen = set()
    for _, names, examples, _ in (row.split("|") for row in table.splitlines()):
        for example in examples.split("·"):
            seen.add(intent := parse(example).intent)
            assert f"`{intent.value}`" in names, example
    assert seen == set(Intent)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("```python\nfrom grounded_lang_ros import Teacher\n```", ImportError),
        ("1. A step:\n\n   ```python\n   view\n   ```", NameError),
        ("```python\nprint('yes')\n```\n\n```text\nno\n```", AssertionError),
    ],
    ids=["import", "indented", "output"],
)
def test_a_wrong_example_is_caught(text, error):
    with pytest.raises(error):
        run_examples(text, {})


@pytest.mark.parametrize(
    "path",
    [path for path in sorted(PACKAGE.rglob("*.py")) if ">>> " in path.read_text("utf-8")],
    ids=lambda path: str(path.relative_to(PACKAGE)),
)
def test_the_examples_in_docstrings_run(path):
    # By name, so that under colcon it is the installed module.
    name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    failed, attempted = doctest.testmod(import_module(name), verbose=False)
    assert attempted and not failed


@pytest.mark.parametrize("page", PAGES, ids=NAME)
def test_the_settings_options_and_files_that_a_page_names_exist(page):
    assert unknown_names(page.read_text("utf-8")) == set()


@pytest.mark.parametrize(
    ("template", "right", "wrong"),
    [
        ("Raise `{}`.", "min_tfidf", "tfidf_threshold"),
        ("It raises `{}`.", "NoTableError", "NoFloorError"),
        ("| setting | default |\n|---|---|\n| `seed`, `{}` (`paper`) | 1 |\n", "epochs", "color"),
        ("| parameter | default |\n|---|---|\n| `{}` | 1 |\n", "learning", "rivals"),
        ("Give `--set {}=false`.", "rivals", "color"),
        ("Give `{}=false`.", "rivals", "color"),
        ("Call `forget({}=True)`.", "drop_undescribed", "drop_views"),
        ('```python\nLearner(settings=["{}=3"])\n```', "min_mentions", "mentions"),
        ("```\nros2 param set /grounded_lang/learner {} false\n```", "learning", "teaching"),
        ("```\nros2 launch grounded_lang_ros grounded_lang.launch.py {}:=true\n```", "console", "page"),
        ("Add `{}`.", "--per-object", "--per-thing"),
        ("Run `grounded-lang backup COPY [{} FILE]`.", "--memory", "--splits"),
        ("Run `python -m benchmarks.accuracy {}`.", "--open3d", "--descriptions"),
        ("Run `python -m {}`.", "benchmarks.soak", "benchmarks.score"),
        ("See `{}`.", "tracker.py", "score.py"),
        ("See `{}`.", "sources/bags/", "sources/rosbags/"),
        ("Run `pytest {}`.", "test/memory", "test/storage"),
    ],
)
def test_a_name_that_does_not_exist_is_caught(template, right, wrong):
    assert (unknown_names(template.format(right)), unknown_names(template.format(wrong))) == (set(), {wrong})


def test_the_parameter_files_that_pages_show_are_accepted(tmp_path):
    shown = [body for page in PAGES for _, body in blocks(page.read_text("utf-8")) if "ros__parameters" in body]
    assert shown
    for body in shown:
        (tmp_path / "shown.yaml").write_text(body, "utf-8")
        assert any(read_config(tmp_path / "shown.yaml", "/grounded_lang", SETTINGS).values())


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


@pytest.mark.parametrize("page", PAGES, ids=NAME)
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
