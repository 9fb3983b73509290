"""The classes of any directed graph, by the code that finds those of a board."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from scipy import sparse

from jumpgraph.analysis.cell_table import CLASS_NAMES, Columns
from jumpgraph.analysis.components import Components, classes_of
from jumpgraph.analysis.paths import UNREACHABLE, breadth_first
from jumpgraph.board import Mask
from jumpgraph.graph import Digraph
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import shape_name, shown


def classify(graph: Any, goals: Iterable[Hashable]) -> Columns:
    """The `node`, `class`, `distance_to_goal` and `component` of each node, as columns for pandas.

    `graph` is a networkx graph, or a scipy sparse matrix whose stored entries are the edges. As on
    a board, nobody moves on from a goal. A self-loop is a cycle. Without a path, a distance is NaN.

    >>> import networkx as nx
    >>> game = nx.DiGraph(["ab", "ac", "cc", "de"])
    >>> classify(game, goals=["b"])["class"].tolist()
    ['winning', 'winning', 'cycling', 'trapped', 'trapped']
    """
    nodes, matrix = _nodes_and_matrix(graph)
    is_goal = _goals_among(nodes, goals)
    edges = Digraph(matrix.indptr.astype(np.int32), matrix.indices.astype(np.int32))
    moves = edges.only_from(~is_goal)
    backwards = moves.reversed()
    distances, _ = breadth_first(backwards, np.flatnonzero(is_goal))
    components = Components(moves, backwards, walls=np.zeros_like(is_goal))
    on_cycle = components.on_cycle
    on_cycle[moves.indices[moves.indices == moves.sources]] = True
    return {
        "node": np.array(nodes) if isinstance(nodes, range) else np.fromiter(nodes, dtype=object),
        "class": CLASS_NAMES[classes_of(components, on_cycle, distances)],
        "distance_to_goal": np.where(distances == UNREACHABLE, np.nan, distances),
        "component": components.labels,
    }


def _nodes_and_matrix(graph: Any) -> tuple[range | dict[Hashable, int], Any]:
    """The nodes of a networkx graph come with their rows."""
    if sparse.issparse(graph):
        if graph.ndim != 2 or not 0 < graph.shape[0] == graph.shape[1]:
            raise BoardError(f"the matrix must be square, not {shape_name(graph.shape)}")
        matrix = sparse.csr_array(graph, copy=True)
        matrix.sum_duplicates()  # on which scipy's search for components would never end
        return range(graph.shape[0]), matrix
    import networkx as nx

    if not isinstance(graph, nx.Graph):
        kinds = "a networkx graph or a scipy sparse matrix"
        raise BoardError(f"classify takes {kinds}, not {type(graph).__name__}")
    if not graph:
        raise BoardError("the graph has no nodes")
    rows = {node: row for row, node in enumerate(graph)}
    return rows, nx.to_scipy_sparse_array(graph, weight=None)


def _goals_among(nodes: range | dict[Hashable, int], goals: Any) -> Mask:
    if isinstance(goals, str) or not isinstance(goals, Iterable):
        raise BoardError(f"goals must be a list of nodes, not {shown(goals)}")
    goals = goals.tolist() if isinstance(goals, np.ndarray) else list(goals)
    if len(goals) == len(nodes) and all(isinstance(goal, bool | np.bool_) for goal in goals):
        return np.array(goals)
    is_goal = np.zeros(len(nodes), dtype=bool)
    for goal in goals:
        is_row = isinstance(goal, int | np.integer) and not isinstance(goal, bool)
        try:
            if isinstance(nodes, range):
                is_goal[nodes.index(int(goal) if is_row else -1)] = True
            else:
                is_goal[nodes[goal]] = True
        except (KeyError, TypeError, ValueError):
            raise BoardError(f"the goal {shown(goal)} is no node of the graph") from None
    return is_goal
