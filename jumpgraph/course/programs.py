"""Run somebody's program on one input, and stop it and its children whatever they do."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

import psutil

from jumpgraph.course.privacy import without_folders
from jumpgraph.course.starting import CannotStart, found_on_windows, why_not_started
from jumpgraph.support.choices import MEMORY_OF_A_PROGRAM
from jumpgraph.support.errors import JumpgraphError

MOST_OUTPUT = 2**20  # bytes
MOST_ERRORS = 2**26  # debugging output on stderr is given more room

_KEPT = 4096
_MARK = "JUMPGRAPH_RUN"
_SECONDS_TO_DIE = 2
CLOCK_FACTOR = 5  # times the limit that a program may take by the clock, as on a busy machine
_NEEDED_TO_RUN = re.compile(  # of the environment; the rest may hold the grader's secrets
    r"""(?xi) PATH | HOME | LANG(UAGE)? | LC_[A-Z]+ | TZ | TMPDIR | TE?MP
    | (DY)?(LD_)?LIBRARY_PATH | CPATH | CC | CXX | SDKROOT
    | (JAVA|CARGO|RUSTUP|PYTHON)_?HOME | (CLASS|PYTHON|NODE_|GO)PATH | (GO|DOTNET_|PYENV_)ROOT
    | PYENV_VERSION | VIRTUAL_ENV | CONDA_PREFIX | RUSTUP_TOOLCHAIN
    | SYSTEMROOT | WINDIR | COMSPEC | PATHEXT | USERPROFILE | (LOCAL)?APPDATA"""
)
_GLANCE = 0.005  # seconds
_GLANCES_TO_A_WEIGHING = 4  # which must go through all the machine's processes


@dataclass(frozen=True)
class Run:
    """`stopped` is "time", "clock", "memory" or "flood" if the program had to be stopped."""

    output: str
    errors: str
    status: int
    seconds: float
    stopped: str | None

    @property
    def last_errors(self) -> str:
        return "\n".join(line[:200] for line in self.errors.strip().splitlines()[-5:])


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
        output, errors = (without_folders(text, known) for text in (run.output, run.errors))
    return replace(run, output=output, errors=errors)


def _run_on(input_file: Path, program: Program) -> Run:
    fed = Path(os.devnull) if program.takes_path else input_file
    needed = {name: value for name, value in os.environ.items() if _NEEDED_TO_RUN.fullmatch(name)}
    # Files, not pipes: a child that keeps a pipe open would keep the grader waiting.
    with (
        _stopping_what_is_marked() as mark,
        fed.open("rb") as stdin,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        began = time.monotonic()
        try:
            process = subprocess.Popen(
                _arguments(program, input_file),
                shell=program.is_for_shell,
                cwd=program.folder,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                env=needed | mark,
                start_new_session=True,
            )
        except OSError as error:
            raise CannotStart(why_not_started(program.command[0], program.folder, error)) from None
        try:
            stopped = _watch(process, program, stdout, stderr)
            seconds = time.monotonic() - began
        finally:
            _stop(process)
        stdout.seek(0)
        stderr.seek(max(_size(stderr) - _KEPT, 0))
        output = stdout.read(MOST_OUTPUT).decode("utf-8-sig", "replace")
        errors = stderr.read(_KEPT).decode(errors="replace")
    return Run(output, errors, process.returncode, seconds, stopped)


def _arguments(program: Program, input_file: Path) -> str | list[str]:
    if program.is_for_shell:  # not a list, whose quotes Python escapes as cmd does not expect
        return program.command[0]
    name, *rest = (part.replace("{}", str(input_file)) for part in program.command)
    return [found_on_windows(name, program.folder) if sys.platform == "win32" else name, *rest]


def _watch(
    process: "subprocess.Popen[bytes]", program: Program, stdout: IO[bytes], stderr: IO[bytes]
) -> str | None:
    began = time.monotonic()
    glances = 0
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_GLANCE)
        if _size(stdout) > MOST_OUTPUT or _size(stderr) > MOST_ERRORS:
            return "flood"
        if process.returncode is not None:
            return None
        seconds = time.monotonic() - began
        if seconds > CLOCK_FACTOR * program.timeout:
            return "clock"
        glances += 1
        if glances % _GLANCES_TO_A_WEIGHING == 0:
            with suppress(psutil.Error):  # one has just ended
                parent = psutil.Process(process.pid)
                family = [parent, *parent.children(recursive=True)]
                if seconds > program.timeout and _work_of(family) > program.timeout:
                    return "time"
                if _holds_more(family, program.memory * 2**20):
                    return "memory"


def _work_of(family: list[psutil.Process]) -> float:
    """Seconds of the processor's time, with that of the children that have ended."""
    times = [process.cpu_times() for process in family]
    return sum(t.user + t.system + t.children_user + t.children_system for t in times)


def _holds_more(family: list[psutil.Process], limit: float) -> bool:
    """By what they really use. `setrlimit` would count what they only reserve, and so break Java.

    Pages that processes share count once. That is slower to find out, so it comes second.
    """
    if sum(process.memory_info().rss for process in family) <= limit:
        return False
    shares = [process.memory_full_info() for process in family]
    return bool(sum(getattr(share, "pss", share.uss) for share in shares) > limit)


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """End a process and its group."""
    if sys.platform == "win32":  # which has no such groups, but can end a tree of processes
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    # A signal in the middle of an earlier wait can leave Popen's lock held. Hence the limit.
    with suppress(subprocess.TimeoutExpired):
        process.wait(_SECONDS_TO_DIE)


@contextmanager
def _stopping_what_is_marked() -> Iterator[dict[str, str]]:
    """A variable for a program's environment. On Linux, whatever has it is ended afterwards:
    a child that left its group, or a program that was only starting when a signal came.
    """
    mark = os.urandom(8).hex()
    try:
        yield {_MARK: mark}
    finally:
        for environment in Path("/proc").glob("[0-9]*/environ"):
            with suppress(OSError):
                if f"{_MARK}={mark}".encode() in environment.read_bytes():
                    os.kill(int(environment.parent.name), signal.SIGKILL)
