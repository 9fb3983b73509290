"""What jumpgraph relies on in scipy, and scipy does not promise."""

import numpy as np
from scipy.sparse.csgraph import breadth_first_order, depth_first_order

from jumpgraph.graph import Digraph

# Node 0 leads to 3, 1 and 2, in that order, and each of those to 4.
FAN = Digraph(np.array([0, 3, 4, 5, 6, 6], np.int32), np.array([3, 1, 2, 4, 4, 4], np.int32))


def test_breadth_first_order_takes_neighbours_as_they_are_stored():
    """The winner of a tie depends on it: `GoalPaths` lists the best sources first."""
    order, parents = breadth_first_order(FAN.for_csgraph(), 0)
    assert (order.tolist(), parents[4]) == ([0, 3, 1, 2, 4], 3)


def test_depth_first_order_takes_neighbours_as_they_are_stored():
    """`find_bottlenecks` depends on it."""
    assert depth_first_order(FAN.for_csgraph(), 0)[0].tolist() == [0, 3, 4, 1, 2]
