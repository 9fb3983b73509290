"""The command line. A command parses, calls and prints, and imports what it calls only then."""

import errno
import gc
import io
import os
import sys
from contextlib import suppress
from typing import Any

import click

from jumpgraph import __version__
from jumpgraph.cli import check, course, generate, puzzle, questions, saving, teaching
from jumpgraph.cli.output import remark, status_line
from jumpgraph.cli.signals import die_if_signalled, raising_at_signals, status_after
from jumpgraph.support import progress
from jumpgraph.support.errors import JumpgraphError, on_command_line
from jumpgraph.support.words import printable


class _Program(click.Group):
    """A group whose commands end in a message, never in a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def main(self, args: Any = None, *arguments: Any, **options: Any) -> Any:
        _prepare_streams()
        stdout = sys.stdout  # after a broken pipe, click puts one in its place that hides errors
        token = on_command_line.set(True)
        try:
            try:
                return super().main(args, *arguments, **options)
            finally:
                on_command_line.reset(token)
                stdout.flush()
        except OSError as error:
            if error.errno != errno.EPIPE:
                remark(f"Error: {error.filename or 'cannot write the result'}: {error.strerror}")
            with suppress(OSError):  # or Python would try the same write again as it exits
                os.dup2(os.open(os.devnull, os.O_WRONLY), stdout.fileno())
            sys.exit(1)
        except SystemExit as ending:
            if args is None:  # this is the program itself, not a call from another
                die_if_signalled(ending.code)
            raise

    def invoke(self, ctx: click.Context) -> Any:
        status_line.restart()
        listener = status_line.show if sys.stderr.isatty() else None
        try:
            with raising_at_signals(), progress.listening(listener):
                return super().invoke(ctx)
        except JumpgraphError as error:
            lines = [str(error), *getattr(error, "__notes__", ())]
            raise click.ClickException("\n".join(map(printable, lines))) from None
        except MemoryError:
            raise click.ClickException("there is not enough memory for this board") from None
        except KeyboardInterrupt as interrupt:
            ctx.exit(status_after(interrupt))
        finally:
            with suppress(OSError):  # the terminal may have been closed
                status_line.clear()


def _prepare_streams() -> None:
    # Under PYTHONUNBUFFERED, Python does not notice a write that was cut short.
    if isinstance(getattr(sys.stdout, "buffer", None), io.FileIO):
        sys.stdout = os.fdopen(sys.stdout.fileno(), "w", buffering=1, closefd=False)
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


@click.group(cls=_Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="jumpgraph", message="%(prog)s %(version)s")
def main() -> None:
    """Graph analytics for jump boards and mazes.

    Each cell holds the exact length of the jump out of it, and players race to a goal.
    Begin with: jumpgraph analyze BOARD
    """
    os.environ["MPLBACKEND"] = "Agg"  # a notebook hands down its own, which may not be installed
    # Nothing here multiplies matrices, and idle BLAS threads slow a short run by a sixth.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)  # or Python looks through a search's steps again and again


for _command in (
    questions.analyze,
    questions.solve,
    questions.path,
    questions.explain,
    saving.export,
    saving.plot,
    teaching.search,
    teaching.replay,
    check.check,
    generate.generate,
    puzzle.puzzle,
    course.course,
):
    main.add_command(_command)
