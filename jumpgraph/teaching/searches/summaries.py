"""How well a search did, in words."""

from collections import Counter

from jumpgraph.analysis.costs import is_less
from jumpgraph.board import Cells
from jumpgraph.support.words import cell_name, counted, figure, listed
from jumpgraph.teaching.searches.steps import is_row
from jumpgraph.teaching.searches.trace import Trace

QUEUE_LINES = (
    "import jumpgraph as jg",
    "queue = jg.Queue(start)",
    "cell = queue.pop()",
    "queue.push(cell)",
)

WITHOUT_ESTIMATE = "Every h is 0, since the least price is 0. So h gives no direction."
UNSEEN = "Its search could not be seen."

_SUSPICIOUS = 20  # turns of one cell


def result_of(trace: Trace) -> str:
    """What the search did, as the words that follow its name."""
    if trace.status == "error":
        return f"failed: {trace.error}"
    if trace.status == "step_limit":
        return _of_a_stopped_search(trace)
    if trace.path is not None:
        return _of_a_path(trace, trace.path)
    if trace.claim is not None:
        return _of_a_claim(trace)
    if trace.is_tour:
        return _of_a_tour(trace)
    if trace.shortest is None:
        return "found no path, and there is none"
    return f"found no path, but there is one of {counted(trace.shortest, 'move')}"


def hint_for(trace: Trace) -> str:
    """Why a view of this trace shows less than its user may expect."""
    if trace.has_no_estimate:
        return WITHOUT_ESTIMATE
    if trace.is_tour or not trace.hides_frontier:
        return ""
    lines = listed([f"`{line}`" for line in QUEUE_LINES])
    how = (
        f"keep its cells, or pairs (cell, path), with {lines}. There are also jg.Stack and jg.Heap"
    )
    if trace.is_unseen:
        seen = "only read every cell in turn" if trace.steps else "read no cell"
        return f"{UNSEEN} It {seen}, as if it worked on a copy. To see it, use no copy, or {how}."
    more = {"expanded": " and the search tree", "read": " and the expansions"}.get(trace.deed, "")
    return f"To see the frontier{more} too, {how}."


def fault_of_claim(trace: Trace) -> str | None:
    """Why no path can bear out the cost, or the True, that a search returned."""
    if trace.claim is None:
        return None
    if trace.least_cost is None:
        return f"it {_gave(trace)} {trace.claim}, but there is no path"
    if trace.cost is not None and is_less(trace.cost, trace.least_cost):
        return f"it {_gave(trace)} {trace.claim}, but {_best(trace)}"
    return None


def _gave(trace: Trace) -> str:
    return "printed" if trace.is_printed else "returned"


def _best(trace: Trace) -> str:
    return f"the {trace.measure.best} path has {trace.measure.amount(trace.least_cost or 0)}"


def _of_a_claim(trace: Trace) -> str:
    if trace.claim is True:
        return f"{_gave(trace)} True, and there is a path"
    link = "but" if trace.excess else "and"
    return f"{_gave(trace)} {trace.claim}, {link} {_best(trace)}"


def _of_a_stopped_search(trace: Trace) -> str:
    stopped = f"was stopped after {counted(len(trace.steps), 'step')}"
    place = trace.place and f" ({trace.place})"
    if repeats := repeats_in(trace):
        return f"{stopped}; {repeats}{place}. Is that an endless loop?"
    return stopped + place


def repeats_in(trace: Trace) -> str:
    """If there are so many that the search may have forgotten to mark a cell."""
    cells = Counter(step.cell or () for step in trace.steps if is_row(step))
    for cell, times in cells.most_common(1):
        if times > _SUSPICIOUS:
            return f"it had {trace.deed} {cell_name(cell)} {times:,} times"
    return ""


def _of_a_path(trace: Trace, path: Cells) -> str:
    than = f"{figure(trace.excess)} more than" if trace.excess else "which is"
    size = trace.measure.size_of(path)
    if trace.spare_marks:
        size = counted(len(path) + len(trace.spare_marks), "marked cell")
    verb = "printed" if trace.is_printed else "found"
    return f"{verb} a path of {size}, {than} the {trace.measure.best}"


def _of_a_tour(trace: Trace) -> str:
    if trace.components:
        count = counted(len(set(trace.components.values())), "strongly connected component")
        return f"found {count}"
    visited = f"visited {counted(len(trace.order), 'cell')}"
    if not trace.edge_classes:
        return visited
    classes = Counter(map(str, trace.edge_classes.values())).most_common()
    counts = listed([f"{count:,} {name}" for name, count in classes])
    return f"{visited}, and classed {counted(len(trace.edge_classes), 'edge')}: {counts}"
