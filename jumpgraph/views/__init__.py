"""Views of an answer: as text, as a plot, or as an animation."""
