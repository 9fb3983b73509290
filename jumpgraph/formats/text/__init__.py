"""From a text to the Tables in it. `layouts` calls the stages in their order.

text ─┬─► moving_ai, lattices: each takes a whole file, or declines it
      └─► drawing_or_grid ─┬─► drawings ─┬─► prose ─► headers
                           └─► grids ────┘
"""
