"""One tick of play: sense, act, step, referee."""
