"""Run somebody's program on one input, and stop it and its children whatever they do."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from jumpgraph.support.errors import JumpgraphError

MOST_OUTPUT = 2**20  # bytes
MOST_ERRORS = 2**26  # debugging output on stderr is given more room

_KEPT = 4096
_MARK = "JUMPGRAPH_RUN"


@dataclass(frozen=True)
class Run:
    """`stopped` is "time" or "flood" if the program had to be stopped."""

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
    folder: Path | None = None  # its working directory

    @property
    def takes_path(self) -> bool:
        return any("{}" in part for part in self.command)


def program_of(command: Sequence[str], timeout: float) -> Program:
    if isinstance(command, str) or not command:
        raise JumpgraphError("the command must be a list: the program, then its arguments")
    if not timeout > 0:
        raise JumpgraphError(f"the timeout must be a number of seconds above 0, not {timeout}")
    return Program(tuple(map(str, command)), timeout)


def run_program(program: Program, input_file: Path | None) -> Run:
    command = program.command
    timeout = program.timeout
    by_path = program.takes_path
    path = str(input_file.absolute()) if input_file else "{}"
    arguments = [part.replace("{}", path) for part in command]
    mark = os.urandom(8).hex()
    # Files, not pipes: a child that keeps a pipe open would keep the grader waiting.
    with (
        (Path(os.devnull) if by_path or not input_file else input_file).open("rb") as stdin,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        began = time.monotonic()
        try:
            process = subprocess.Popen(
                arguments,
                cwd=program.folder,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                env=os.environ | {_MARK: mark},
                start_new_session=True,
            )
        except OSError as error:
            raise JumpgraphError(f"cannot run {command[0]}: {_why_not(program, error)}") from None
        try:
            stopped = _watch(process, stdout, stderr, began + timeout)
            seconds = time.monotonic() - began
        finally:
            _stop(process, mark)
        stdout.seek(0)
        stderr.seek(max(_size(stderr) - _KEPT, 0))
        output = stdout.read(MOST_OUTPUT)
        errors = stderr.read(_KEPT)
    texts = output.decode("utf-8-sig", "replace"), errors.decode(errors="replace")
    return Run(*texts, process.returncode, seconds, stopped)


def _why_not(program: Program, error: OSError) -> str:
    command = program.command
    if isinstance(error, FileNotFoundError):
        if "/" not in command[0] and Path(program.folder or "", command[0]).is_file():
            return f"it is not on the PATH; write ./{command[0]}"
        if " " in command[0]:
            return "no such program; no shell is used, so leave the quotes off the command"
    return str(error.strerror)


def _watch(
    process: "subprocess.Popen[bytes]", stdout: IO[bytes], stderr: IO[bytes], deadline: float
) -> str | None:
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.005)
        if _size(stdout) > MOST_OUTPUT or _size(stderr) > MOST_ERRORS:
            return "flood"
        if process.returncode is not None:
            return None
        if time.monotonic() > deadline:
            return "time"


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _stop(process: "subprocess.Popen[bytes]", mark: str) -> None:
    """End the process group and, on Linux, children that left it but carry this run's mark."""
    if sys.platform == "win32":  # which has no such groups, but can end a tree of processes
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    for environment in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            if f"{_MARK}={mark}".encode() in environment.read_bytes():
                os.kill(int(environment.parent.name), signal.SIGKILL)
