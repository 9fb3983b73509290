"""The game or a maze as an assignment: known mistakes, test suites and a grader."""
