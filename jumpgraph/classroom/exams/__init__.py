"""Exams: a search to work by hand, on an equally hard board for each student."""
