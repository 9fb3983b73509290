"""The wing for other people's work: checks of one answer, assignments and exams."""
