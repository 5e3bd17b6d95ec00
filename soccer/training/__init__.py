"""Making and studying teams. A run is: ask, play, tell, save."""
