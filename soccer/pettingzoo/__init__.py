"""The same game as a PettingZoo environment. It needs the extra `pettingzoo`."""

from soccer.pettingzoo.actions import to_action
from soccer.pettingzoo.environment import env, parallel_env
from soccer.pettingzoo.observations import to_reading

__all__ = ["env", "parallel_env", "to_action", "to_reading"]
