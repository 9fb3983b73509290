"""Searches and races in motion: one playback, shown in the terminal, a page or a GIF."""
