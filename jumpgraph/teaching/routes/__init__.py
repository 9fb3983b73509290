"""One reader and one judge for a path that is typed, returned by a function, or printed."""
