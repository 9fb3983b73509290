"""Running other people's functions and programs, under one supervisor."""
