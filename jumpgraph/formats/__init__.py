"""Files to boards and back: `reading` and `writing` are the doors, with a module a format."""
