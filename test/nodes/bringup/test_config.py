import pytest
from rcl_interfaces.srv import GetParameters
from rclpy.parameter import parameter_value_to_python
from support.ros import running

from grounded_lang_ros.errors import SettingError
from grounded_lang_ros.nodes.bringup.stack import Options, config_file, plan

OFF = "  ros__parameters:\n    learning: false\n"


@pytest.fixture
def planned(tmp_path):
    def planned(text, **options):
        (tmp_path / "mine.yaml").write_text(text, encoding="utf-8", newline="")
        return plan(Options(config=str(tmp_path / "mine.yaml"), **options))

    return planned


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{heading}:\n{OFF}"
            for heading in ("/**/learner", "learner", "/grounded_lang/learner", "/**", "/*/learner")
        ),
        "grounded_lang:\n  learner:\n    ros__parameters: {learning: false}\n",
        f"\ufefflearner:\n{OFF}".replace("\n", "\r\n"),
        f"learner:\n{OFF}/**:\n  ros__parameters: {{learning: true, wheels: 4}}\namcl:\n  ros__parameters: {{x: 1}}",
        f"/**/learner:\n{OFF}/**/learner:\n  ros__parameters:\n",
        f"/**/learner:\n{OFF}  ros__parameters: {{}}\n",
        f"/**/learner:\n{OFF}/**/learner:\n{OFF}",
        "grounded_lang: {learner: {ros__parameters: {learning: false}}}\ngrounded_lang: {amcl: {ros__parameters: {}}}",
        f"---\n/**/learner:\n{OFF}---\n/**/capture:\n  ros__parameters:\n---\n",
        "amcl:\n  ros__parameters: &all {learning: true}\nlearner:\n  ros__parameters: {<<: *all, learning: false}\n",
        "amcl:\n  ros__parameters: &all {learning: false}\nlearner:\n  ros__parameters: {<<: *all}\n",
        *(f"learner:\n  ros__parameters:\n    learning: {no}\n" for no in ("n", "OFF", "False", "'false'")),
        f"learner:\n{OFF}/**:\n  ros__parameters: {{port: /dev/ttyUSB0}}",
    ],
)
def test_a_file_as_people_write_it_takes_effect(planned, text):
    assert planned(text) == {"capture": {}, "language": {}, "learner": {"learning": False}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("learner:\n  ros__parameters:\n    lerning: false\n", "did you mean 'learning'"),
        ("/**:\n  ros__parameters:\n    lerning: false\n", "did you mean 'learning'"),
        (f"capture:\n{OFF}", "no parameter 'learning'"),
        (f"lerner:\n{OFF}", "did you mean 'learner'"),
        (f"/other_robot/learner:\n{OFF}", "no section"),
        ("learner:\n  learning: false\n", "ros__parameters"),
        ("learner:\n  ros__parameters:\n    memory:\n", "memory has no value"),
        (f"learner:\n{OFF}learner:\n{OFF.replace('false', 'true')}", "line 6: .* learning on line 3"),
        (f"learner:\n{OFF}    learning: true\n", "line 4: .* learning on line 3"),
        ("capture:\n  ros__parameters:\n    min_height_m: 0,008\n", "line 3: min_height_m is '0,008'.* a number"),
        ("capture:\n  ros__parameters:\n    workspace_min_m: 0\n", "must be a list"),
        ("learner:\n  ros__parameters:\n    max_views: 2.5\n", "a whole number"),
        ("learner:\n  ros__parameters:\n    learning:false\n", "line 3: .*`name: value`"),
        ("", "no section"),
        (f"learner:\n{OFF}".replace(": f", ":\u00a0f"), "line 3 has a no-break space"),
        ("learner: [", "cannot read"),
    ],
)
def test_a_file_that_would_be_passed_over_is_refused(planned, text, cause):
    with pytest.raises(SettingError, match=cause):
        planned(text)


def test_options_go_over_a_copy_of_the_whole_configuration(planned):
    learner = planned(config_file().read_text("utf-8"), language="es")["learner"]
    assert (learner["language"], learner["method"]) == ("es", "default")


def test_sections_with_one_heading_add_up(planned):
    text = f"/**/learner:\n{OFF}/**/learner:\n  ros__parameters:\n    max_views: 2\n"
    assert planned(text)["learner"] == {"learning": False, "max_views": 2}


@pytest.mark.parametrize("number", ["8e-3", "8E-03", ".008", "+0.8e-2", "0.08e-1", '"0.008"'])
def test_a_number_may_be_written_in_any_usual_way(planned, number):
    assert planned(f"capture:\n  ros__parameters:\n    min_height_m: {number}\n")["capture"] == {"min_height_m": 0.008}


@pytest.mark.parametrize("text", ["0012345678901234567", "1e3", "2027-01-02", "2027-13-45", "no", "12:30"])
def test_text_stays_as_it_is_written(planned, text):
    assert planned(f"learner:\n  ros__parameters:\n    memory: {text}\n")["learner"] == {"memory": text}


def test_the_values_of_a_file_reach_the_node(planned):
    text = """
/**/capture:
  ros__parameters:
    min_height_m: 9e-3
/**/capture:
  ros__parameters:
    find_camera: n
    workspace_min_m: [0, -0.5, 1e-5]
    qos_overrides: {/tf: {subscription: {depth: 5}}}
"""
    capture = planned(text)["capture"]
    assert capture["qos_overrides./tf.subscription.depth"] == 5
    with running(capture=capture) as nodes:
        nodes.wait_for(lambda: nodes.client.node.count_publishers(f"{nodes.namespace}/objects"), "capture to start")
        names = ["min_height_m", "find_camera", "workspace_min_m"]
        values = nodes.call("capture/get_parameters", GetParameters, names=names).values
    assert list(map(parameter_value_to_python, values)) == [0.009, False, [0.0, -0.5, 1e-5]]
