import pytest

from grounded_lang_ros.errors import SettingError
from grounded_lang_ros.nodes.stack import Options, config_file, plan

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
        ("learner: [", "cannot read"),
    ],
)
def test_a_file_that_would_be_passed_over_is_refused(planned, text, cause):
    with pytest.raises(SettingError, match=cause):
        planned(text)


def test_options_go_over_a_copy_of_the_whole_configuration(planned):
    learner = planned(config_file().read_text("utf-8"), language="es")["learner"]
    assert (learner["language"], learner["method"]) == ("es", "default")
