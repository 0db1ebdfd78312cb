"""From the text of a .hat file to a tree."""
