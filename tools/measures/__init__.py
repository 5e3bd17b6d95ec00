"""What tools/bench.py measures and tools/soak.py checks."""
