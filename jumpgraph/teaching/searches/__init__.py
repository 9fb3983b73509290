"""The textbook searches, and `search`, which turns any such function into a Trace."""
