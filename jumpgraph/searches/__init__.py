"""Textbook searches, and the recorder that turns any such function into a Trace."""
