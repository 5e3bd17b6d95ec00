"""How bodies move: motors, the ball, walls, and the two solvers of contacts."""
