"""The rules about games on graphs, in families. Each is a record: see `Rule` in theorems.py."""
