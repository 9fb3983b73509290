"""A suite as a folder: a pair of files for each case, and an index."""

import re
from pathlib import Path

from jumpgraph.classroom.assignments.assignment import Assignment, Case
from jumpgraph.classroom.assignments.maze_suite import maze_specimens, statement_of
from jumpgraph.classroom.assignments.mazes import ONE_OF_MANY, TERMS, Mazes
from jumpgraph.classroom.assignments.race import Race
from jumpgraph.classroom.assignments.race_suite import race_specimens
from jumpgraph.formats.decoding import decode
from jumpgraph.formats.source import Source
from jumpgraph.formats.symbols import SymbolsLike
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.files import FilePath, write_text
from jumpgraph.support.folders import check_force, replacing_files
from jumpgraph.teaching.routes.reading import NO_PATH

INDEX = "index.md"

_TABLE = "| case | answer | purpose |\n|---|---|---|\n"


def write_suite(
    folder: FilePath,
    *,
    seed: int = 0,
    edge_cases: bool = False,
    maze: bool = False,
    symbols: SymbolsLike = None,
    header: bool = False,
    any_path: bool = False,
    length: bool = False,
    no_path: str | None = None,
    overwrite: bool = False,
) -> list[str]:
    """Write pairs of NN-name.in and .out files and an index; return the cases' names.

    `edge_cases` adds those on which the jump game's assignment is silent. With `maze`, the cases
    are mazes in the marks of `symbols`, below their sizes if `header` is given; `any_path` accepts
    a longer route, `length` a length alone, and `no_path` are the words where there is no route.
    A folder that already holds a suite is refused unless `overwrite` is given,
    which replaces the files of that suite.

    >>> write_suite(folder / "suite", maze=True)[3]
    '04-wide'
    """
    if not maze and (symbols or header or any_path or length or no_path is not None):
        raise JumpgraphError(
            "--symbols, --header, --any-path, --length and --no-path go with --maze"
        )
    if any_path and length:
        raise JumpgraphError("--length does not go with --any-path: a length alone shows no route")
    if maze and edge_cases:
        raise JumpgraphError("--edge-cases is for the jump game, and does not go with --maze")
    words = NO_PATH if no_path is None else no_path
    mazes = Mazes.on_terms(symbols, header, any_path, length, words) if maze else None
    assignment: Assignment = mazes or Race()
    folder = Path(folder)
    check_force(folder, "suite", overwrite)

    specimens = list(maze_specimens(mazes, seed)) if mazes else race_specimens(seed, edge_cases)
    digits = len(str(len(specimens)))
    names = [f"{n:0{digits}}-{specimen.name}" for n, specimen in enumerate(specimens, start=1)]
    files = [INDEX, *[TERMS] * maze, *(name + end for name in names for end in (".in", ".out"))]
    preface = f"{statement_of(mazes)}## The cases\n\n" if mazes else ""
    index = [f"# Test suite (seed {seed})\n\n", preface, _TABLE]
    with replacing_files(folder, "suite", files) as draft:
        for name, (_, purpose, board) in zip(names, specimens, strict=True):
            input, output = assignment.input_of(board), assignment.output_of(board)
            write_text(draft / f"{name}.in", [input])
            write_text(draft / f"{name}.out", [output])
            answer = assignment.case_of(name, input.encode(), output).expected
            index.append(f"| {name} | {answer.replace('|', '&#124;')} | {purpose} |\n")
        write_text(draft / INDEX, index)
        if mazes:
            write_text(draft / TERMS, [mazes.terms])
    return names


def read_suite(folder: FilePath) -> list[Case]:
    """Each NAME.in with its NAME.out; and each NAME or NAME.txt that has a NAME.out.

    A maze needs no .out. A name that begins with `._` is macOS's note about another file.
    """
    try:
        entries = sorted(Path(folder).iterdir())
        mazes = Mazes.of_suite(Path(folder))
        files = {file.name.lower(): file for file in entries if not file.name.startswith("._")}
        cases = []
        for name, file in files.items():
            stem = re.sub(r"(?i)\.(in|txt)$", "", file.name)
            answer = files.get(f"{stem.lower()}.out") if file.is_file() else None
            if mazes and (answer or name.endswith(".in")):
                cases.append(mazes.case_of(stem, file.read_bytes(), ""))
            elif answer:
                cases.append(Race().case_of(stem, file.read_bytes(), _answer_in(answer)))
            elif name.endswith(".in"):
                raise JumpgraphError(f"{file} has no {stem}.out beside it")
    except OSError as error:
        raise JumpgraphError(f"cannot read {error.filename}: {error.strerror}") from None
    if not cases:
        raise JumpgraphError(f"{folder} holds no cases; `jumpgraph course tests` makes a suite")
    return cases


def _answer_in(file: Path) -> str:
    text = decode(file.read_bytes(), Source(str(file)))
    if text.startswith(ONE_OF_MANY):
        raise JumpgraphError(f"{file} is from a suite of mazes, but its {TERMS} is not beside it")
    return text
