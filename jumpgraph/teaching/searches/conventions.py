"""What the answer of one of our searches depends on, in words: for keys, sheets and checks."""

from jumpgraph.support.words import figure, listed
from jumpgraph.teaching.searches.summaries import WITHOUT_ESTIMATE
from jumpgraph.teaching.searches.trace import Trace

NAMES = {
    "bfs": "breadth-first search",
    "dfs": "depth-first search with a stack",
    "backtrack": "backtracking",
    "dijkstra": "Dijkstra's algorithm",
    "greedy": "greedy best-first search",
    "astar": "A*",
}

_WALK_ON = (
    "From the newest cell of the trail, go to its first neighbour that is not yet visited. "
    "If it has none, go back one cell and try there."
)
_NEXT = {
    "bfs": "Take the cell that has waited longest: the frontier is a queue.",
    "dfs": "Take the cell on top of the stack, and skip it if it was expanded before.",
    "backtrack": _WALK_ON,
    "iddfs": "Backtrack within 0 moves, then start again with 1, 2, and so on. A cell at the limit "
    "is not expanded, and a cell is entered again only by a shorter way.",
    "dijkstra": "Take the cell with the least g. Of equal ones, take the one that joined first.",
    "greedy": "Take the cell with the least h. Of equal ones, take the one that joined first.",
    "astar": "Take the cell with the least f = g + h. Of equal ones, take the one with the least "
    "h, and then the one that joined first.",
    "bidirectional": "Expand a whole level of the shorter queue, or of the forward one if they are "
    "equally long. The backward queue goes against the moves.",
    "dfs_forest": _WALK_ON,
    "tarjan": _WALK_ON,
    "kosaraju": f"{_WALK_ON} Pass 2 goes against the moves, from the last cell to finish.",
}
_ONCE = "A cell joins the frontier only once, when it is first discovered."
_CHEAPER = (
    "If a cheaper way to a waiting cell is found, the cell gets the new g and joins anew. "
    "No cell is expanded twice."
)
_JOINING = {
    "bfs": _ONCE,
    "dfs": "Push the neighbours that are not yet expanded from the last to the first, so that the "
    "first is on top. A cell that is on the stack already moves to the top.",
    "dijkstra": _CHEAPER,
    "greedy": _ONCE,
    "astar": _CHEAPER,
    "tarjan": "A cell that is entered gets the next index, from 0, and goes on the stack. Its "
    "low-link starts as its index. It drops to the index of a neighbour that is on the stack, and "
    "to the low-link of a cell that the search comes back from.",
}


def rule_of(trace: Trace) -> str:
    """What picks the next cell."""
    return f"{_NEXT[trace.procedure]} {_directions(trace)}" if trace.procedure else ""


def conventions_of(trace: Trace) -> list[str]:
    """Of a student's own search, only the names of the cells are known."""
    name = trace.procedure
    is_flat = len(trace.start) == 2
    said = ["A cell is (row,column), counted from 0." if is_flat else "Cells count from 0."]
    if not name:
        return said
    said += [_directions(trace), _NEXT[name]]
    if name in _JOINING:
        said.append(_JOINING[name])
    if name in ("dijkstra", "astar"):
        said.append(f"A move costs {trace.measure.rule}, and g is the cost so far.")
    if name in ("greedy", "astar"):
        said.append(_estimate(trace))
    return [*said, _ending(trace)]


def _directions(trace: Trace) -> str:
    words = {way.name: way.words for way in trace.analysis.board.directions}
    return (
        f"Neighbours are tried in the order {', '.join(map(words.__getitem__, trace.directions))}."
    )


def _estimate(trace: Trace) -> str:
    board = trace.analysis.board
    if trace.has_no_estimate:
        return WITHOUT_ESTIMATE
    weight = "" if trace.weight == 1 else f" Then it is multiplied by the weight, {trace.weight:g}."
    goal = f"the {'nearest ' if board.goals[1:] else ''}goal"
    if trace.has_own_estimate:
        return f"h is your own estimate to {goal}.{weight}"
    longest = trace.analysis.estimates(trace.cost_by).stride(board.goals)
    price = trace.measure.least_price
    end = ("." if price == 1 else f", all times the least price, {figure(price)}.") + weight
    if not board.rule.span:
        divided = "" if longest == 1 else f", divided by {longest} and rounded up"
        return f"h is the least cost to {goal} on an empty board whose jumps are 1{divided}{end}"
    axes = ["row", "column"] if len(board.shape) == 2 else range(len(board.shape))
    terms = [f"|Δ{axis}|" if longest == 1 else f"|Δ{axis}|/{longest}" for axis in axes]
    formula = " + ".join(terms) if board.rule.span is sum else f"the larger of {listed(terms)}"
    if board.rule.slant and not trace.measure.are_moves:
        formula += ", plus (√2 − 1) times the smaller,"
    rounding = "" if longest == 1 else ", with each fraction rounded up"
    return f"h is {formula} to {goal}{rounding}{end}"


def _ending(trace: Trace) -> str:
    if trace.is_tour:
        return "Begin at the start, and then at each cell not yet visited, row by row."
    if trace.procedure == "bidirectional":
        return "Stop as soon as one side discovers a cell that the other has discovered."
    moment = "taken from the frontier" if trace.frontiers else "entered"
    return f"Stop when the goal is {moment}. It is not expanded, so it has no row."
