"""From a text to the Tables in it. `layouts` calls the stages in their order.

text ─┬─► exact: a contest file, or a plain table of numbers
      └─► votes ─┬─► drawings ─┬─► prose ─► headers, coordinates
                 └─► grids ────┘
"""
