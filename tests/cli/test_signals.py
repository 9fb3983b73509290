"""A signal stops a command and all that it began, and the command dies by that signal."""

import os
import signal
import subprocess
import time
from contextlib import suppress

import psutil
import pytest

from tests.helpers import PROGRAM

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="needs signals")]

SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"]


def start(*arguments, folder, ignored=None):
    def as_a_shell_would():
        for name in SIGNALS:
            signal.signal(
                signal.Signals[name], signal.SIG_IGN if name == ignored else signal.SIG_DFL
            )

    command = [*PROGRAM, *arguments]
    return subprocess.Popen(
        command, cwd=folder, preexec_fn=as_a_shell_would, stderr=subprocess.PIPE
    )


def pid_in(file, process):
    while not (file.exists() and file.read_text().strip()):
        assert process.poll() is None
        time.sleep(0.01)
    return int(file.read_text())


def has_ended(pid):
    """A process that was killed may take a moment, and may stay a zombie."""
    with suppress(psutil.NoSuchProcess):
        for _ in range(500):
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
            time.sleep(0.01)
        return False
    return True


def start_grading(folder, **options):
    (folder / "1.in").write_text("1 2\n1\n1 0\n0 0\n")
    (folder / "1.out").write_text("A 1")
    script = "echo $$ > pid; echo A 1; until [ -e done ]; do sleep 0.05; done"
    return start("course", "grade", ".", "--", "sh", "-c", script, folder=folder, **options)


@pytest.mark.parametrize("name", SIGNALS)
def test_a_graded_program_is_stopped(tmp_path, name):
    process = start_grading(tmp_path)
    student = pid_in(tmp_path / "pid", process)
    process.send_signal(signal.Signals[name])
    assert process.communicate(timeout=50)[1] == b""
    assert process.returncode == -signal.Signals[name]
    assert has_ended(student)


@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_a_students_search_is_stopped(tmp_path, name):
    (tmp_path / "b.txt").write_text("1 1\n1 0")
    (tmp_path / "mine.py").write_text(
        "import os, threading\ndef f(problem):\n"
        "    print(os.getpid(), file=open('pid', 'w'), flush=True)\n    threading.Event().wait()\n"
    )
    process = start("search", "b.txt", "-a", f"{tmp_path}/mine.py:f", folder=tmp_path)
    student = pid_in(tmp_path / "pid", process)
    process.send_signal(signal.Signals[name])
    process.communicate(timeout=50)
    assert process.returncode == -signal.Signals[name]
    assert has_ended(student)


def test_under_nohup_the_work_goes_on(tmp_path):
    process = start_grading(tmp_path, ignored="SIGHUP")
    pid_in(tmp_path / "pid", process)
    process.send_signal(signal.SIGHUP)
    (tmp_path / "done").touch()
    process.communicate(timeout=50)
    assert process.returncode == 0
