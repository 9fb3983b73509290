"""The graph, taken away: GraphML and its kin, and networkx."""
