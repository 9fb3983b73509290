"""Commands and submissions for the tests of grading."""

import sys
import zipfile

import jumpgraph as jg
from tests.helpers import ROOT

PYTHON = [sys.executable, "-S", "-E"]
STUDENT = [*PYTHON, str(ROOT / "tests/classroom/assignments/student.py")]
BUSY = "while :; do :; done"  # its end depends on the processor's time, and not on the clock
RIGHT = "#!/bin/sh\necho A 1\n"


def submit(folder, **scripts):
    """A folder for each student, with a main.sh that can be run."""
    for name, script in scripts.items():
        (folder / name).mkdir(parents=True)
        (folder / name / "main.sh").write_text(f"#!/bin/sh\n{script}\n")
        (folder / name / "main.sh").chmod(0o755)


def mark(folder, command=("./main.sh",), **options):
    rows = jg.mark_class(folder, folder / "class", folder / "marks", list(command), **options)
    return {row["student"]: row for row in rows}


def page_of(folder, student):
    return (folder / "marks" / f"{student}.txt").read_text("utf-8")


def pack(file, members):
    file.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
