"""Rules as sentences, and a team as an outline of them."""
