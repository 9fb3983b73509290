"""Mazes as pictures. `files` reads and writes them; `lattice` finds the cells in the pixels."""
