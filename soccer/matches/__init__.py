"""One match, its loop, and what it records: statistics, traces and replays."""
