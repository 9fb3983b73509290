"""What the rest is built with: errors, words, files, colours. Nothing here knows a board."""
