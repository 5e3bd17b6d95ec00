"""Which release this is."""

VERSION = "2.0.0"
GAME_VERSION = 2  # rises whenever a release makes a seed play another match
