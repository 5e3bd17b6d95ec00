"""Which release this is."""

VERSION = "4.0.0"
GAME_VERSION = 4  # rises whenever a release makes a seed play another match
