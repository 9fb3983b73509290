"""Run somebody's program on one input, so that it learns nothing of the grader's machine."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from jumpgraph.support.choices import MEMORY_OF_A_PROGRAM
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.teaching.running.starting import CannotStart, found_on_windows, why_not_started
from jumpgraph.teaching.running.supervisor import Allowance, started, watch

MOST_OUTPUT = 2**20  # bytes
MOST_ERRORS = 2**26  # debugging output on stderr is given more room

_KEPT = 2**17  # bytes of stderr, from each end. Java lists a thousand calls after its error
_ERROR = re.compile(r"(?i)error|exception|assert|panic")
CLOCK_FACTOR = 5  # times the limit that a program may take by the clock, as on a busy machine
_NEEDED_TO_RUN = re.compile(  # of the environment; the rest may hold the grader's secrets
    r"""(?xi) PATH | HOME | LANG(UAGE)? | LC_[A-Z]+ | TZ | TMPDIR | TE?MP
    | (DY)?(LD_)?LIBRARY_PATH | CPATH | CC | CXX | SDKROOT
    | (JAVA|CARGO|RUSTUP|PYTHON)_?HOME | (CLASS|PYTHON|NODE_|GO)PATH | (GO|DOTNET_|PYENV_)ROOT
    | PYENV_VERSION | VIRTUAL_ENV | CONDA_PREFIX | RUSTUP_TOOLCHAIN
    | SYSTEMROOT | WINDIR | COMSPEC | PATHEXT | USERPROFILE | (LOCAL)?APPDATA"""
)
_FOLDERS = r"(?:[/\\][\w.+@-]+)*[/\\]"
_PATH = re.compile(rf"(?<![\w.~])(?:[A-Z]:)?[/\\][\w.+@-]+{_FOLDERS}")


@dataclass(frozen=True)
class Run:
    """`stopped` is "time", "clock", "memory" or "flood" if the program had to be stopped."""

    output: str
    first_errors: str
    errors: str  # the last ones
    status: int
    seconds: float
    stopped: str | None

    @property
    def error_line(self) -> str:
        """Python names an error below its calls, and Java above them. Calls are indented."""
        lines = [line for line in self.errors.splitlines() if line[:1].strip()]
        return ["", *lines, *filter(_ERROR.search, lines)][-1]

    @property
    def last_errors(self) -> str:
        lines = self.errors.rstrip().splitlines()
        if self.error_line and self.error_line not in lines[-5:]:
            place = len(lines) - 1 - lines[::-1].index(self.error_line)
            lines = [*lines[place : place + 4], "…"]
        return "\n".join(line[:200] for line in lines[-5:])


@dataclass(frozen=True)
class Program:
    """Each `{}` in the command becomes the input's path; with none, it goes to standard input."""

    command: tuple[str, ...]
    timeout: float
    memory: float = MEMORY_OF_A_PROGRAM  # MiB
    folder: Path | None = None  # its working directory, if it is a student's
    is_for_shell: bool = False  # then the command is one line

    @property
    def takes_path(self) -> bool:
        return any("{}" in part for part in self.command)


def program_of(command: Sequence[str], timeout: float, memory: float) -> Program:
    if isinstance(command, str) or not command:
        raise JumpgraphError("the command must be a list: the program, then its arguments")
    if not timeout > 0:
        raise JumpgraphError(f"the timeout must be a number of seconds above 0, not {timeout}")
    if not memory > 0:
        raise JumpgraphError(f"the memory must be a number of MiB above 0, not {memory}")
    return Program(tuple(map(str, command)), timeout, memory)


def run_program(program: Program, board: bytes = b"") -> Run:
    """The program gets a copy of its input, alone in a folder, so it can harm and learn nothing."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        input_file = Path(scratch, "board.in")
        input_file.write_bytes(board)
        run = _run_on(input_file, program)
        if not program.folder:
            return run
        known = [input_file.parent, program.folder]
        texts = (
            without_folders(text, known) for text in (run.output, run.first_errors, run.errors)
        )
        output, first_errors, errors = texts
    return replace(run, output=output, first_errors=first_errors, errors=errors)


def _run_on(input_file: Path, program: Program) -> Run:
    # Files, not pipes: a child that keeps a pipe open would keep the grader waiting.
    with (
        Path(os.devnull if program.takes_path else input_file).open("rb") as stdin,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        began = time.monotonic()
        try:
            with started(
                _arguments(program, input_file),
                {name: x for name, x in os.environ.items() if _NEEDED_TO_RUN.fullmatch(name)},
                shell=program.is_for_shell,
                cwd=program.folder,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
            ) as process:
                stopped = _why_stopped(process, program, stdout, stderr)
                seconds = time.monotonic() - began
        except OSError as error:
            raise CannotStart(why_not_started(program.command[0], program.folder, error)) from None
        stdout.seek(0)
        stderr.seek(0)
        first_errors = stderr.read(_KEPT).decode(errors="replace")
        stderr.seek(max(_size(stderr) - _KEPT, 0))
        output = stdout.read(MOST_OUTPUT).decode("utf-8-sig", "replace")
        errors = stderr.read(_KEPT).decode(errors="replace")
    return Run(output, first_errors, errors, process.returncode, seconds, stopped)


def _arguments(program: Program, input_file: Path) -> str | list[str]:
    if program.is_for_shell:  # not a list, whose quotes Python escapes as cmd does not expect
        return program.command[0]
    name, *rest = (part.replace("{}", str(input_file)) for part in program.command)
    return [found_on_windows(name, program.folder) if sys.platform == "win32" else name, *rest]


def _why_stopped(
    process: "subprocess.Popen[bytes]", program: Program, stdout: IO[bytes], stderr: IO[bytes]
) -> str | None:
    def floods() -> bool:
        return _size(stdout) > MOST_OUTPUT or _size(stderr) > MOST_ERRORS

    def has_ended(seconds: float) -> bool:
        with suppress(subprocess.TimeoutExpired):
            process.wait(seconds)
        return process.returncode is not None or floods()

    allowance = Allowance(program.timeout, CLOCK_FACTOR * program.timeout, program.memory * 2**20)
    stopped = watch(process.pid, allowance, has_ended)
    return "flood" if floods() else stopped


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def without_folders(text: str, known: Iterable[Path] = ()) -> str:
    """A student must not read where things are on this machine, so paths are cut to their ends.

    Only a `known` folder may have spaces.

    >>> without_folders(f"{folder}/a.py, /my class/ana/src/a.c, n /m/k", [Path("/my class/ana")])
    'a.py, src/a.c, n /m/k'
    """
    folders = {str(form) for folder in known for form in (folder.absolute(), folder.resolve())}
    for folder in sorted(folders, key=len, reverse=True):
        text = text.replace(folder + os.sep, "")
    above = {str(parent) for folder in folders for parent in Path(folder).parents[:-2]}
    for folder in sorted(above, key=len, reverse=True):
        text = re.sub(re.escape(folder) + _FOLDERS, "", text)
    return _PATH.sub(lambda path: "" if os.path.isdir(path[0]) else path[0], text)  # noqa: PTH112
