"""A reader for each family of graph files. Each turns a source into a NetworkX graph."""
