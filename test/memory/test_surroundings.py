"""A view's box, light and `covered` go wherever its pixels go."""

import json

import pytest
from rclpy.serialization import deserialize_message, serialize_message

from grounded_lang_ros import Learner, View, msg
from grounded_lang_ros.cli.main import main
from grounded_lang_ros.errors import SourceError
from grounded_lang_ros.memory import Memory, merge
from grounded_lang_ros.nodes.messages.objects import ObjectDecoder, ObjectEncoder
from grounded_lang_ros.perception.track import Track
from grounded_lang_ros.sources.datasets.folders import read_dataset, write_dataset
from grounded_lang_ros.sources.simulation import Thing, render

FRAME = render([Thing("mug", "white")], lamp=(1, 0.8, 0.55), exposure=0.5)
CUT = FRAME.view(0)
PIXELS = CUT.color, CUT.depth, CUT.mask, CUT.camera, CUT.origin
VIEWS = {"hidden": View(*PIXELS, CUT.box, CUT.light, covered=True), "bare": View(CUT.color[1:])}
EXPECTED = {name: view.surroundings for name, view in VIEWS.items()}


@pytest.fixture
def path(tmp_path):
    with Learner(tmp_path / "memory.db") as learner:
        for name, view in VIEWS.items():
            learner.show(name, view)
            learner.tell(name, "a white mug")
    return tmp_path / "memory.db"


@pytest.fixture
def file(tmp_path):
    write_dataset(tmp_path / "things", {"mug": [VIEWS["hidden"]]}, [])
    return next(tmp_path.rglob("*_surroundings.json"))


def held_in(path):
    with Memory(path) as memory:
        return {name: view.surroundings for name, [view] in memory.views_by_object().items()}


def test_they_survive_a_restart(path):
    assert all(vars(EXPECTED["hidden"]).values())
    assert held_in(path) == EXPECTED


def test_they_survive_a_merge(path, tmp_path):
    with Memory(path) as other, Memory(tmp_path / "merged.db") as memory:
        merge(other, into=memory)
    assert held_in(tmp_path / "merged.db") == EXPECTED


def test_they_survive_export_and_import(path, tmp_path):
    assert main(["export", str(tmp_path / "out"), "--memory", str(path)]) == 0
    assert main(["learn", str(tmp_path / "out"), "--memory", str(tmp_path / "again.db")]) == 0
    assert held_in(tmp_path / "again.db") == EXPECTED


def test_they_survive_the_messages():
    tracks = [Track(name, CUT.origin, CUT.mask, CUT.box, view, 1, True, 0) for name, view in VIEWS.items()]
    sent = serialize_message(msg.ObjectArray(objects=ObjectEncoder().encode(tracks)))
    received = ObjectDecoder().decode(deserialize_message(sent, msg.ObjectArray))
    assert {track.id: track.key_view.surroundings for track in received.tracks} == EXPECTED


def test_a_file_reads_the_same_as_windows_and_spreadsheets_save_it(file):
    fields = json.loads(file.read_text())
    fields = {"Box": fields["box"], "light": list(map(str, fields["light"])), "covered": "true"}
    file.write_text(json.dumps(fields, indent=2), "utf-8-sig", newline="\r\n")
    assert read_dataset(file.parents[1])["mug"][0].surroundings == EXPECTED["hidden"]


def test_a_stated_light_holds_for_an_object_that_is_cut_from_a_frame(tmp_path):
    write_dataset(tmp_path / "things", {"mug": [View(FRAME.color, FRAME.depth, camera=FRAME.camera)]}, [])
    [mask], [loc] = tmp_path.rglob("*_mask.png"), tmp_path.rglob("*_loc.txt")
    mask.unlink()
    loc.unlink()
    (loc.parent / "1_surroundings.json").write_text('{"light": [1, 0.5, 0.25]}')
    [view] = read_dataset(tmp_path / "things")["mug"]
    assert view.light == (1, 0.5, 0.25)
    assert view.box.center_m == pytest.approx(CUT.box.center_m, abs=0.03)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"ligth": [1, 1, 1]}', '"ligth" is unknown'),
        ('{"light": [1, 1]}', "length 3"),
        ('{"light": [255, 240, 200]}', "full white light"),
        ('{"box": {"center_m": [0, 0, 1]}}', "size_m"),
        ('{"covered": "partly"}', "covered"),
        ("light: 1", "not JSON"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_cause(file, text, cause):
    file.write_text(text)
    with pytest.raises(SourceError, match=f"{file.name}.*{cause}"):
        read_dataset(file.parents[1])
