"""Files to boards and back. `reading` and `writing` are the doors.

    bytes ─┬─► JSON, npy, picture ─┬─► Table ─► legend ─► Board
           └─► text/ ──────────────┘

The options, a `Source`, never change. Each stage returns a new value, which carries its doubts.
"""
