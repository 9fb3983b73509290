"""What the rest is built with: errors, words, files, progress. Nothing here knows a board."""
