"""The kinds of team, one room each: the 'decide' of a tick."""
