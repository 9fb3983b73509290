"""The line in which an exam's board says what search is to be worked on it."""

import re
from typing import NamedTuple

from jumpgraph.formats.source import Source
from jumpgraph.support.choices import COSTS, SEARCHES, search_named

_LINE = re.compile(r"(?im)^[ \t]*//+ *task *: *(algorithm\b.*)")
_TERMS = re.compile(r"algorithm\W+(\w+)(?:\W+order\W+([udlr][udlr,]*?))?(?:\W+cost\W+(\w+))?\W*")


class Task(NamedTuple):
    """What it leaves open is None."""

    algorithm: str | None = None
    order: str | None = None
    cost: str | None = None

    @property
    def line(self) -> str:
        return f"// Task: algorithm {self.algorithm}, order {self.order}, cost {self.cost}\n"


def task_in(content: str, source: Source) -> Task | None:
    """
    >>> task_in(Task("dfs", "RDLU", "moves").line, Source("01.txt"))
    Task(algorithm='dfs', order='RDLU', cost='moves')
    """
    line = _LINE.search(content) if "//" in content else None
    if not line:
        return None
    if terms := _TERMS.fullmatch(line[1].lower()):
        algorithm, order, cost = search_named(terms[1]), terms[2], terms[3]
        if algorithm in SEARCHES and cost in (*COSTS, None):
            return Task(algorithm, order and order.upper(), cost)
    example = Task("astar", "UDLR", "length").line.strip()
    number = content.count("\n", 0, line.start()) + 1
    raise source.error(number, f"cannot read this task; write it as in '{example}'")
