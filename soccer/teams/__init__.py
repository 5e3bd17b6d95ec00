"""Each kind of team, and how a name finds one: the 'decide' of a tick."""
