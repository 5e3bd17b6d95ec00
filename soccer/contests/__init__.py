"""Series, tournaments and their ratings."""
