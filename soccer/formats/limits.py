"""Upper limits on input, well above real use. docs/files.md lists them."""

FILE_BYTES = 2_000_000
NESTING = 20
NAME_LENGTH = 200
NOTE_LENGTH = 500
RULES = 1000
TEAM_SIZE = 11
DISTANCE = 1000  # sensor units; also the most that a sensor reports
PITCH = 700  # sensor units; keeps a diagonal within DISTANCE
BLOCKS = 64
MATCH_SECONDS = 1800
POPULATION = 5000
POPULATION_RULES = 400_000  # population times max_rules; this and the next keep a checkpoint readable
POPULATION_WEIGHTS = 10_000_000
GAMES = 10_000_000
WORKERS = 512
SEED = 2**63 - 1
REPLAY_BYTES = 40_000_000  # unpacked; the longest 11 v 11 match takes 34 MB
UNPACKED_BYTES = 200_000_000  # of a checkpoint
LOG_BYTES = 100_000_000  # over an hour of 3 v 3 at 60 frames a second
LAYERS = 6  # hidden layers of a net
LAYER_WIDTH = 128
DELAY_SECONDS = 0.5
