"""The vocabulary of a trace, and the channel through which a running search reports it."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any, NamedTuple

from jumpgraph.board import Cell

COMPONENT = "component"  # the name of the labels in which a tour gives its components


class Step(NamedTuple):
    """One thing that a search did.

    ========  ==================================================================================
    kind      meaning
    ========  ==================================================================================
    discover  `cell` joins the frontier `holder`, reached from `parent`; `value` is its priority
    take      `cell` leaves the frontier `holder` without being expanded
    expand    the moves out of `cell` are looked at, or into it if `value` is "backward"; it
              leaves the frontier `holder`, if there is one
    read      the moves of `cell` are read from `graph` or its kin. That is known to be an expansion
              only if the cell has just been taken or entered
    look      the search reads `cell`, which may be a wall, from `grid()` or `jumps`
    enter     the trail goes on from `parent` to `cell`; `value` tells if it is expanded at once,
              and is "backward" if the moves into it are looked at
    leave     the trail retreats from `cell`
    label     `cell` is given `value` under the name `holder`
    edge      the edge from `parent` to `cell` is given `value` under the name `holder`
    restart   the search forgets everything; `value` says why
    ========  ==================================================================================

    `line` is the line that was running: in the search's own file, or else in `file`. If a cell is
    taken and expanded in one step, `taken_at` is the line that took it.
    """

    kind: str
    cell: Cell | None = None
    parent: Cell | None = None
    holder: str | None = None
    value: Any = None
    line: int | None = None
    file: str | None = None
    taken_at: int | None = None


def expands(step: Step) -> bool:
    return step.kind == "expand" or (step.kind == "enter" and bool(step.value))


def is_row(step: Step) -> bool:
    """Whether a step has a row in the key. A trace has only one of the three kinds."""
    return expands(step) or step.kind in ("read", "look")


def shows_frontier(steps: Iterable[Step]) -> bool:
    """Whether the search keeps its frontier, or its trail, in one of our containers."""
    return any(step.kind in ("discover", "enter") for step in steps)


def label_names(steps: Iterable[Step]) -> list[str]:
    return list(dict.fromkeys(str(step.holder) for step in steps if step.kind == "label"))


def labels_in(steps: Iterable[Step], name: str) -> dict[Cell, Any]:
    """The last label that each cell was given under a name."""
    return {s.cell or (): s.value for s in steps if s.kind == "label" and s.holder == name}


# Called with (kind, cell, the frontier or labels concerned, value) while a search is recorded.
StepListener = Callable[[str, Any, Any, Any], None]

listener: ContextVar[StepListener | None] = ContextVar("listener", default=None)


def tell(kind: str, cell: Any = None, holder: Any = None, value: Any = None) -> None:
    if listen := listener.get():
        listen(kind, cell, holder, value)
