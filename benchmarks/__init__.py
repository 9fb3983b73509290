"""Measurements of speed and memory. The Makefile runs them; docs/performance.md has the results."""
