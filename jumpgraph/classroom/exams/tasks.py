"""What an exam asks on each of its boards, and how that meets the options of a command."""

import csv
import re
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from jumpgraph.formats.reading import Reading
from jumpgraph.formats.task import Task
from jumpgraph.support.choices import SEARCHES, search_named
from jumpgraph.support.errors import BoardWarning
from jumpgraph.teaching.searches.problem import directions_in_order

KEYS = "answers.csv"
COLUMNS = ("variant", "board", "order", "path", "expansions", "moves", "cost", "options")

_OPTIONS = re.compile(r"(\w+) --order (\w+) --cost (\w+)")


class Variant(NamedTuple):
    number: int
    file: Path
    task: Task


def variants_in(folder: Path) -> list[Variant]:
    """As the table of keys lists them, even if a spreadsheet has saved it again."""
    try:
        text = (folder / KEYS).read_text("utf-8-sig", "replace")
    except OSError:
        return []
    variants = []
    for row in csv.DictReader(text.splitlines(), delimiter=";" if ";" in text[:10] else ","):
        options = _OPTIONS.fullmatch(row.get("options") or "")
        if options and row.get("board") and (row.get("variant") or "").isdecimal():
            task = Task(*options.groups())
            variants.append(Variant(int(row["variant"]), folder / row["board"], task))
    return variants


def task_of(reading: Reading) -> Task | None:
    """The one in a board's file, or else the one that its exam lists for it."""
    file = Path(reading.name).absolute()
    if reading.task or file.parent.name != "boards":
        return reading.task
    listed = (one.task for one in variants_in(file.parent.parent) if one.file == file)
    return next(listed, None)


def settled(
    reading: Reading, algorithms: Sequence[str], order: str | None, cost: str | None
) -> tuple[Sequence[str], str | None, str | None]:
    """The options, with the board's task for those not given. One that disagrees is warned of."""
    task = task_of(reading) or Task()
    for given, own in _disagreements(reading, task, algorithms, order, cost):
        _warn(reading, given, own)
    return algorithms or [task.algorithm or "bfs"], order or task.order, cost or task.cost


def task_of_a_path(reading: Reading, cost: str | None, any_path: bool) -> Task:
    """An option that disagrees with the board's task sets it aside."""
    task = task_of(reading) or Task()
    if any_path and task.algorithm:
        _warn(reading, "--any-path", f"algorithm {task.algorithm}")
    _, _, cost = settled(reading, (), None, cost)
    return Task(cost=cost) if any_path or cost != (task.cost or cost) else task._replace(cost=cost)


def _disagreements(
    reading: Reading, task: Task, algorithms: Sequence[str], order: str | None, cost: str | None
) -> Iterator[tuple[str, str]]:
    """Nothing tells which algorithm a student's own function is."""
    ours = [name for name in map(search_named, algorithms) if name in SEARCHES]
    if task.algorithm and ours and task.algorithm not in ours:
        yield f"-a {ours[0]}", f"algorithm {task.algorithm}"
    if task.order and order:
        given, own = (directions_in_order(reading.board, each) for each in (order, task.order))
        if given != own:
            yield f"--order {order}", f"order {task.order}"
    if task.cost and cost and cost != task.cost:
        yield f"--cost {cost}", f"cost {task.cost}"


def _warn(reading: Reading, given: str, own: str) -> None:
    doubt = f"{given} is used, but the task of {reading.name} has the {own}"
    warnings.warn(doubt, BoardWarning, stacklevel=3)
