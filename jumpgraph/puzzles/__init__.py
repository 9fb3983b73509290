"""Single-player jump mazes: rating them, and designing them by simulated annealing."""
