"""Mazes as pictures. `files` reads and writes them; `lattice` and `tiles` find their cells."""
