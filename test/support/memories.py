"""Looking into memory files, and doing to them what robots do."""

import signal
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from grounded_lang_ros.memory import Memory

COMMAND = (sys.executable, "-m", "grounded_lang_ros.cli")


def texts(path):
    with Memory(path) as memory:
        return [said.text for said in memory.descriptions()]


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def run_python(script, *arguments, status=0):
    done = subprocess.run([sys.executable, "-c", script, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout


def kill_while_writing(path):
    """Leave the file half written, beside the journal that undoes it."""
    script = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.execute("PRAGMA cache_size = 1")
database.execute("UPDATE views SET color_png = randomblob(50000)")
os.kill(os.getpid(), 9)
"""
    run_python(script, path, status=-signal.SIGKILL)
    assert Path(f"{path}-journal").stat().st_size
