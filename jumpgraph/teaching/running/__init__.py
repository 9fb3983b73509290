"""Running other people's functions and programs, under one supervisor. It knows no search."""
