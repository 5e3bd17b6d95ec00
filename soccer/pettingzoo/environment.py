"""The environments: agents that act at once, or by turns."""

import copy
import functools
import secrets
import struct
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np

from soccer.formats.errors import SoccerError, import_extra, quoted, suggestion
from soccer.formats.fields import checked_whole
from soccer.game.arena import ArenaLike, side_sizes
from soccer.game.events import SIDES
from soccer.game.vocabulary import ACTIONS, MAX_POWER, MIN_POWER, TICKS_PER_SECOND, TOWARD
from soccer.jit import Array, as_array, match_seed
from soccer.matches.lanes import PYMUNK
from soccer.matches.match import Match
from soccer.matches.replay import from_tape
from soccer.pettingzoo.actions import WAIT, dict_order, discrete_order
from soccer.pettingzoo.observations import raw_bounds, raw_observations, raw_words
from soccer.teams.agents import COMMANDS, INPUTS, net_view
from soccer.teams.arena_choice import choose_arena
from soccer.teams.codec import OrderFields
from soccer.teams.references import TeamLike, entrant

if TYPE_CHECKING:
    from soccer.show.painter import Painter

_ParallelEnv: Any = import_extra("pettingzoo", "pettingzoo").ParallelEnv
_conversions = import_extra("pettingzoo.utils.conversions", "pettingzoo")
_Ordered: Any = import_extra("pettingzoo.utils.wrappers", "pettingzoo").OrderEnforcingWrapper
_spaces = import_extra("gymnasium.spaces", "pettingzoo")
_ORDER = struct.Struct(f"={len(OrderFields())}i")
_RENDER_WIDTH = 640


def parallel_env(
    arena: ArenaLike | None = None,
    opponent: TeamLike | None = None,
    render_mode: str | None = None,
    *,
    actions: str = "dict",
    observation: str = "raw",
    physics: str = PYMUNK,
) -> "_SoccerEnv":
    """Agents are `home_0`, ... and, unless an `opponent` plays that side, `away_0`, ...

    A goal gives each of the scorers 1 and each of the others -1. Full time is a truncation.
    `actions="discrete"` and `observation="scaled"` are the choices and the inputs of an evolved net.
    """
    for name, given, known in (
        ("actions", actions, ("dict", "discrete")),
        ("observation", observation, ("raw", "scaled")),
    ):
        if not (isinstance(given, str) and given in known):
            raise SoccerError(f"{name} {quoted(given)}: {suggestion(str(given), known)}")
    match = Match(choose_arena(arena, [] if opponent is None else [opponent]), physics)
    return _SoccerEnv(match, opponent, render_mode, actions == "discrete", observation == "scaled")


def env(
    arena: ArenaLike | None = None,
    opponent: TeamLike | None = None,
    render_mode: str | None = None,
    *,
    actions: str = "dict",
    observation: str = "raw",
    physics: str = PYMUNK,
) -> "_TurnEnv":
    """`parallel_env` with the agents taking turns (the AEC API). A tick is played once all have acted."""
    parallel = parallel_env(arena, opponent, render_mode, actions=actions, observation=observation, physics=physics)
    return _TurnEnv(_conversions.parallel_to_aec_wrapper(parallel))


class _TurnEnv(_Ordered):  # type: ignore[misc]
    @property
    def np_random(self) -> Any:
        return self.unwrapped.np_random

    def __copy__(self) -> Self:
        return copy.deepcopy(self)


class _SoccerEnv(_ParallelEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "soccer_v1",
        "render_modes": ["rgb_array", "human"],
        "render_fps": TICKS_PER_SECOND,
    }

    def __init__(
        self, match: Match, opponent: TeamLike | None, render_mode: str | None, discrete: bool, scaled: bool
    ) -> None:
        if render_mode is not None and render_mode not in self.metadata["render_modes"]:
            raise SoccerError(f"render_mode {render_mode!r}: {suggestion(render_mode, self.metadata['render_modes'])}")
        self.render_mode, self._match, arena = render_mode, match, match.arena
        self._discrete, self._scaled = discrete, scaled
        self._opponent = None if opponent is None else entrant(opponent)
        self._sizes = side_sizes(arena)[: 2 if opponent is None else 1]
        self._seats = {f"{SIDES[s]}_{r}": (s, r) for s, size in enumerate(self._sizes) for r in range(size)}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        bounds = (-1, 1, (INPUTS,)) if scaled else raw_bounds(arena)
        self.observation_spaces = {agent: _spaces.Box(*bounds, dtype=np.float32) for agent in self._seats}
        self.state_space = _spaces.Box(-1, 1, (5 * (1 + sum(side_sizes(arena))),), np.float32)
        self.action_spaces = {agent: self._new_action_space() for agent in self._seats}
        self._seed, self._number, self._goals = 0, -1, (0, 0)
        self.np_random = np.random.default_rng()  # for wrappers: matches have streams of their own
        self._masks: tuple[Array, ...] = ()  # by side
        self._painter: Painter | None = None
        self._window: Any = None

    @functools.cached_property
    def _layout(self) -> tuple[Array, Array, list[int]]:
        """The match as 32-bit words; for each agent, the words that it observes, and the byte where its order goes."""
        play = as_array(self._match.play)
        words = play.view(np.int32)
        sides, seats = np.arange(len(words), dtype=np.int32).view(play.dtype)["sides"][0], self._seats.values()
        observed = [raw_words(sides["readings"][seat]) for seat in seats]
        return words, np.array(observed, np.intp), [4 * int(sides["orders"][seat]["actions"]) for seat in seats]

    def __getstate__(self) -> dict[str, Any]:
        """A copy makes its own window, and its own views of its match."""
        kept = {name: value for name, value in vars(self).items() if name != "_layout"}
        return kept | {"_painter": None, "_window": None}

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def _new_action_space(self) -> Any:
        if self._discrete:
            return _spaces.Discrete(len(COMMANDS))
        return _spaces.Dict(
            actions=_spaces.MultiBinary(len(ACTIONS)),
            toward=_spaces.Discrete(len(TOWARD) + 1),
            turn=_spaces.Discrete(8),
            power=_spaces.Box(MIN_POWER, MAX_POWER, (1,), np.float64),
        )

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[dict[str, Array], dict[str, Any]]:
        """A seed starts the matches of `soccer play --no-swap` with that seed.

        Without one the next match is played or, the first time, a seed is drawn from the system's entropy.
        """
        if seed is None and self._number < 0:
            seed = secrets.randbits(63)
        if seed is not None:
            self._seed, self._number = checked_whole("seed", seed, 0, 2**64), -1
            self.np_random = np.random.default_rng(self._seed)
        self._number, self._goals, self.agents = self._number + 1, (0, 0), self.possible_agents[:]
        away = None if self._opponent is None else self._match.player(self._opponent, 1)
        self._match.start([None, away], match_seed(self._seed, self._number))
        return self._observe()

    def _observe(self) -> tuple[dict[str, Array], dict[str, Any]]:
        """Each agent's observation and info."""
        seats = self._seats.items()
        if self._discrete or self._scaled:
            inputs, self._masks = zip(*map(net_view, self._match.views, self._sizes), strict=True)
        seen = {agent: inputs[side][role] for agent, (side, role) in seats} if self._scaled else self._raw()
        if self._discrete:
            return seen, {agent: {"action_mask": self._masks[side][role].copy()} for agent, (side, role) in seats}
        return seen, {agent: {} for agent in self._seats}

    def _raw(self) -> dict[str, Array]:
        words, observed, _ = self._layout
        return dict(zip(self._seats, raw_observations(words[observed]), strict=True))

    def state(self) -> Array:
        """Five numbers for the ball and for each bot, as home sees the pitch: position, velocity, and one more.

        That is the share of the match played for the ball, and for a bot whether it holds the ball.
        """
        if self._number < 0:
            raise SoccerError("no match is being played; call reset()")
        match, params, pitch = self._match, self._match.game.params, self._match.arena.pitch
        play, count = as_array(match.play)[0], int(params.bot_count)
        state = np.empty((1 + count, 5), np.float32)
        top_speed = match.game.dynamics.top_speed[0]
        units = {"x": pitch.width, "y": pitch.length, "vx": top_speed, "vy": top_speed}
        for column, (key, unit) in enumerate(units.items()):
            state[0, column], state[1:, column] = play["ball"][key] / unit, play["bots"][key][:count] / unit
        state[0, 4], state[1:, 4] = match.tick / match.ticks, np.arange(count) == play["ball"]["holder"]
        return state.ravel().clip(-1, 1)

    def step(self, actions: Mapping[str, Any]) -> tuple[dict[str, Any], ...]:
        """An agent without an action waits."""
        match, agents = self._match, self.agents
        if not agents:
            raise SoccerError("no match is being played; call reset()")
        for agent in actions.keys() - self._seats.keys():
            raise SoccerError(f"there is no agent {agent!r}; {suggestion(str(agent), agents)}")
        words, _, places = self._layout
        orders = words.data
        for (agent, (side, role)), place in zip(self._seats.items(), places, strict=True):
            action = actions.get(agent, WAIT)
            command = (
                discrete_order(agent, action, self._masks[side][role]) if self._discrete else dict_order(agent, action)
            )
            _ORDER.pack_into(orders, place, *command)
        match.decide()
        match.advance()
        before, self._goals = self._goals, match.goals
        lead = float(self._goals[0] - before[0] - self._goals[1] + before[1])
        rewards = {agent: 0.0 - lead if side else lead for agent, (side, _) in self._seats.items()}
        if over := match.over:
            self.agents = []
        if self.render_mode == "human":
            self.render()
        observations, infos = self._observe()
        return observations, rewards, dict.fromkeys(agents, False), dict.fromkeys(agents, over), infos

    def render(self) -> Array | None:
        if self.render_mode is None:
            return None
        from soccer.show.painter import Painter
        from soccer.show.viewer import watch

        self._painter = self._painter or Painter(self._match.arena, _RENDER_WIDTH)
        now = from_tape(self._match.arena, (None, None), as_array(self._match.play))
        picture = self._painter.snapshot(now, self._goals, self._match.tick)
        if self.render_mode == "rgb_array":
            return np.array(picture)
        self._window = self._window or watch.window()
        from soccer.show.viewer.window import show_picture

        show_picture(self._window, picture)
        return None

    def close(self) -> None:
        if self._window is not None:
            self._window.close()
        self._window = None
