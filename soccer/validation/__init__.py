"""`soccer validate` and `soccer schema`."""
