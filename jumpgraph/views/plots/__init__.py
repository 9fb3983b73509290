"""Heatmaps and drawings of the graph, made with matplotlib."""
