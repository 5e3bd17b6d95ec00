"""A rule set as source code for a robot."""
