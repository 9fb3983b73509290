"""Reports and tables for the terminal."""
