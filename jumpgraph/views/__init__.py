"""Views of an answer: as text, as a plot, or on paper."""
