"""Which release this is."""

VERSION = "3.0.0"
GAME_VERSION = 3  # rises whenever a release makes a seed play another match
