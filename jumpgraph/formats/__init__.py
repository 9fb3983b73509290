"""Files to boards and back. `reading` and `writing` are the doors.

bytes → text → lines → a splitter → rows of marks → blocks → legend → Board
"""
