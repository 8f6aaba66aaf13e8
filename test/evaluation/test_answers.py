import pytest

from grounded_lang_ros.errors import SourceError
from grounded_lang_ros.evaluation.answers import GroundTruth, read_answers

IDS = ["cube/cube_1", "cube/cube_2", "ball/1", "bar/1"]


def read(tmp_path, text):
    (tmp_path / "answers.csv").write_bytes(text.encode())
    return read_answers(tmp_path / "answers.csv", IDS)


@pytest.mark.parametrize(
    "text",
    [
        "language,word,kind,yes,disputed\nen,red,colour,cube_1 ball/1,cube_2\n",
        '\ufeffTitle;;\r\n;;\r\nWord;Language;Yes;Kind;Disputed\r\n"Red";English;Cube_1  ball/1 ;Color;cube_2\r\n',
        "language\tword\tkind\tyes\tdisputed\n\nEN\tred\tcolor\tcube/cube_1 ball/1\tcube_2",
    ],
)
def test_a_spreadsheets_file_reads_like_a_clean_one(tmp_path, text):
    assert read(tmp_path, text) == [GroundTruth("en", "red", "color", frozenset(IDS[::2]), frozenset([IDS[1]]))]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("en,red,,cube_9", "'cube_9' names 0"),
        ("en,red,,1", "'1' names 2"),
        ("en,red,,cube_1,cube_2", "more cells"),
        ("en,red,smell,cube_1", "kind is 'smell'"),
        ("xx,red,,cube_1", "'xx' is unknown"),
        ("en,red cube,,cube_1", "not one word"),
        ("en,red", "at least one object"),
        ("en,blue,,cube_1", "already has"),
    ],
)
def test_a_bad_row_is_refused_with_its_line_and_cause(tmp_path, row, cause):
    with pytest.raises(SourceError, match=f"answers.csv, line 3: .*{cause}"):
        read(tmp_path, f"language,word,kind,yes\nen,blue,,cube_2\n{row}\n")


def test_a_file_without_the_columns_is_refused(tmp_path):
    with pytest.raises(SourceError, match="needs a header"):
        read(tmp_path, "en,red,cube_1\n")
