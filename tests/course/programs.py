"""Commands and submissions for the tests of grading."""

import sys

from tests.helpers import ROOT

PYTHON = [sys.executable, "-S", "-E"]
STUDENT = [*PYTHON, str(ROOT / "tests/course/student.py")]


def submit(folder, **scripts):
    """A folder for each student, with a main.sh that can be run."""
    for name, script in scripts.items():
        (folder / name).mkdir(parents=True)
        (folder / name / "main.sh").write_text(f"#!/bin/sh\n{script}\n")
        (folder / name / "main.sh").chmod(0o755)
