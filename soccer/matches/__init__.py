"""One match: its loop, its players and its replay."""
