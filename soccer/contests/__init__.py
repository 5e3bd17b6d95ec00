"""Many matches: workers, series, tournaments and their statistics."""
