"""Kick-offs, goals, set pieces and the clock, and what is counted."""
