"""Everything that is shown: terminal, figures, the HTML player and GIFs."""
