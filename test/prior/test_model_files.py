"""Where the model comes from, and what is said when it cannot be had."""

import hashlib
import os
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from grounded_lang_ros.errors import SettingError
from grounded_lang_ros.prior import Prior

FILES = ("config.json", "tokenizer.model", "model.safetensors")
FETCH = """
import sys
from grounded_lang_ros import GroundedLangError
from grounded_lang_ros.prior import model_files, progress
progress.PERIOD_S = 0.05
try:
    print(model_files.ModelFiles(sys.argv[1]).fingerprint)
except GroundedLangError as error:
    sys.exit(str(error))
"""


class Hub(BaseHTTPRequestHandler):
    """Serves `server.folder` as the model "owner/tiny", slowly."""

    def do_HEAD(self):
        self.server.requests.append(self.path)
        path = self.server.folder / self.path.rpartition("/")[2]
        content = path.read_bytes() if self.path.startswith("/owner/tiny/") and path.is_file() else b""
        self.send_response(200 if content else 404)
        self.send_header("X-Repo-Commit", "c" * 40)
        self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return content

    def do_GET(self):
        content = self.do_HEAD()
        time.sleep(0.2)
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tiny):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folder, server.requests = tiny, []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(hub, tmp_path):
    """The hub's client reads its settings as it is imported, so each fetch has a process of its own."""

    def fetch(model="owner/tiny", **variables):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        environment |= {"HF_HOME": str(tmp_path / "hub"), "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}
        environment |= {"no_proxy": "127.0.0.1", **variables}
        command = [sys.executable, "-c", FETCH, model]
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)

    return fetch


def test_a_download_says_its_size_first_then_its_progress_in_whole_lines_and_happens_once(hub, fetch):
    (hub.folder / "config.json").write_text((hub.folder / "config.json").read_text() + " " * 3_000_000)
    first = fetch()
    assert first.returncode == 0, first.stderr
    lines = first.stderr.splitlines()
    assert lines[0].startswith("Downloading owner/tiny (3 MB) to ")
    assert {"Downloaded 0 of 3 MB.", "Downloaded 3 of 3 MB."} <= set(lines)
    assert {path.rpartition("/")[2] for path in hub.requests if "/resolve/" in path} == set(FILES)

    hub.requests.clear()
    again = fetch()
    assert (again.stdout, again.stderr, hub.requests) == (first.stdout, "", [])


def test_a_download_that_was_damaged_since_names_the_folder_to_delete(fetch, tmp_path):
    assert fetch().returncode == 0
    [weights] = (tmp_path / "hub").rglob("model.safetensors")
    weights.resolve().write_bytes(b"")
    assert f"delete {tmp_path / 'hub' / 'hub' / 'models--owner--tiny'} to have it downloaded" in fetch().stderr


@pytest.mark.parametrize(("model", "variables"), [("owner/tiny", {"HF_HUB_OFFLINE": "1"}), ("owner/misspelt", {})])
def test_a_model_that_cannot_be_downloaded_says_how_to_bring_it_by_hand(fetch, model, variables):
    done = fetch(model, **variables)
    assert done.stderr.startswith(f"cannot download the prior's model {model!r}")
    assert f"hf download {model} {' '.join(FILES)}" in done.stderr


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("damage", ["missing", "cut short"])
def test_a_damaged_folder_is_refused_with_what_it_should_hold(tiny, name, damage):
    path = tiny / name
    path.unlink() if damage == "missing" else path.write_bytes(path.read_bytes()[:-99])
    with pytest.raises(SettingError, match=f"cannot read the prior's model in {tiny}.*give a folder with") as refusal:
        Prior(tiny)
    assert (f"it has no {name}" in str(refusal.value)) == (damage == "missing")


def test_another_kind_of_model_is_refused_by_its_type(tiny):
    (tiny / "config.json").write_text('{"model_type": "dinov2"}')
    with pytest.raises(SettingError, match=r"of type 'dinov2'.*SigLIP 2"):
        Prior(tiny)


@pytest.mark.parametrize("model", ["", "siglip", "./nowhere", "/no/such/folder"])
def test_what_is_neither_a_folder_nor_a_hub_name_is_refused(tiny, model):
    with pytest.raises(SettingError, match="is no folder, and no name"):
        Prior(model)


def test_code_that_comes_with_a_model_is_not_run(tiny):
    config = tiny / "config.json"
    config.write_text('{"auto_map": {"AutoModel": "custom.Model"}, ' + config.read_text()[1:])
    (tiny / "custom.py").write_text(f"open({str(tiny / 'ran')!r}, 'w')")
    Prior(tiny)
    assert not (tiny / "ran").exists()
