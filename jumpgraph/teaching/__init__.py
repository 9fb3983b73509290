"""The wing for teaching graph search: searches that are recorded, judged and animated."""
