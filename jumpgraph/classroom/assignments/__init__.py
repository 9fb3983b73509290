"""A kit for setting the game as an assignment: known mistakes, test suites and a grader."""
