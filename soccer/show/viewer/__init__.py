"""`soccer watch`. Only `window` and `canvas` import pyglet."""
