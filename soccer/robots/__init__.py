"""Real robots and other simulators: the VSS league's protocol, and fitting an arena to recorded motion."""
