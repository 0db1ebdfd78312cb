"""What elaboration yields: entries, outlines and certificates."""
