"""Heatmaps, drawn with matplotlib."""
