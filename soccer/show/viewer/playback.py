"""The viewer without its window: which match, what moment, which bot, and who is driving it."""

from soccer.formats.errors import SoccerError
from soccer.game.vocabulary import TICKS_PER_SECOND, Order
from soccer.jit import match_seed
from soccer.matches.match import Match
from soccer.matches.replay import Replay, from_tape
from soccer.show.moments import GOAL_SECONDS, IN_THE_NET, Shot, goal_shot, goals
from soccer.show.playlist import Playlist
from soccer.teams.codec import OrderValues, encode_order

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
_INTERVAL_TICKS = 30  # from full time to the next match
_POLL_SECONDS, _NOTICE_SECONDS = 0.3, 4.0
_WAIT = Order(())


class Playback:
    """A match is played out at once and then shown, except while a person drives a bot: then it is played live."""

    def __init__(self, playlist: Playlist) -> None:
        self.playlist, self.number = playlist, 0
        self.time, self.speed, self.paused = 0.0, 1.0, False  # time is in ticks
        self._cheered: float | None = None  # seconds into showing the goal at `time`, which stands still meanwhile
        self.selected: int | None = None
        self.driving, self.order = False, _WAIT
        self.notice, self._notice_left, self._poll_left, self._fault = "", 0.0, 0.0, ""
        self._driven: dict[int, tuple[int, OrderValues]] = {}  # by tick: the bot and what the person ordered
        if playlist.replay is None:
            self._match = Match(playlist.arena, playlist.physics)
            self._tape = self._match.new_tape()
        self.replay: Replay = playlist.replay or playlist.match(self._match, 0)
        self.length = self.replay.ticks

    @property
    def tick(self) -> int:
        return min(int(self.shot.time), self.replay.ticks)

    @property
    def shot(self) -> Shot:
        return Shot(self.time) if self._cheered is None else goal_shot(self.replay, int(self.time), self._cheered)

    @property
    def error(self) -> str:
        return self._fault or next((team.error for team in self.playlist.teams if team.error), "")

    @property
    def has_panel(self) -> bool:
        return self.selected is not None or self.playlist.run is not None

    def driven_bot(self, tick: int) -> int | None:
        return self._driven[tick][0] if tick in self._driven else None

    def say(self, notice: str) -> None:
        self.notice, self._notice_left = notice, _NOTICE_SECONDS

    def update(self, seconds: float) -> None:
        self._notice_left, self._poll_left = self._notice_left - seconds, self._poll_left - seconds
        if self._notice_left < 0:
            self.notice = ""
        if self._poll_left < 0:
            self._poll_left = _POLL_SECONDS
            self._reload()
        if not self.paused:
            self._advance(min(seconds, 0.25) * self.speed)
        if self.driving:
            self._guarded_play(self.tick_wanted())
        if self.time > self.length + _INTERVAL_TICKS:
            self.next_match()

    def _advance(self, seconds: float) -> None:
        if self._cheered is None:
            later = self.time + seconds * TICKS_PER_SECOND
            goal = next((goal.tick for goal in goals(self.replay) if self.time < goal.tick <= later), None)
            self.time, self._cheered = (later, None) if goal is None else (goal, 0.0)
        elif self._cheered + seconds < GOAL_SECONDS:
            self._cheered += seconds
        else:
            self.time, self._cheered = self.time + IN_THE_NET, None

    def tick_wanted(self) -> int:
        """While driving, play runs one tick ahead of the picture, which glides towards it."""
        return min(int(self.time) + 1, self.length) if self.driving else self.length

    def seek(self, time: float) -> None:
        self.time, self._cheered = min(max(time, 0.0), self.length), None
        if self.driving:
            self._rewind()

    def step(self, ticks: int) -> None:
        self.paused = True
        self.seek(self.tick + ticks)

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]

    def next_match(self) -> None:
        """A replay starts again."""
        self.time, self._driven, self._cheered = 0.0, {}, None
        if self.playlist.replay is None:
            self.number += 1
            self._rewind()

    def select(self, bot: int | None) -> None:
        if bot is not None or not self.driving:
            self.selected = bot

    def toggle_driving(self) -> None:
        """With no bot selected, a person takes the away side's forward."""
        if self.playlist.replay is not None:
            self.say("A replay cannot be changed: watch two teams to take over a bot")
            return
        self.driving = not self.driving
        if self.driving:
            self.selected = len(self.replay.line_up) - 1 if self.selected is None else self.selected
            self.speed, self.paused = min(self.speed, 1.0), False
        self._rewind()

    def _reload(self) -> None:
        if self.playlist.run:
            self.playlist.run.refresh()
        for followed in self.playlist.teams:
            at_once = followed.awaited or not followed.is_run
            if followed.refresh():
                self.say("Reloaded" if at_once else "A new champion: it plays the next match")
                if at_once:
                    self._rewind()

    def _rewind(self) -> None:
        """Play the match again from its start, with the person's orders up to now."""
        self._cheered = None
        self._driven = {tick: order for tick, order in self._driven.items() if tick < int(self.time)}
        self._guarded_play(self.tick_wanted(), restart=True)

    def _guarded_play(self, until: int, restart: bool = False) -> None:
        """A Python team that fails shows its error, and the last good match stays."""
        try:
            if restart and not self.driving and not self._driven:
                self.replay, self._fault = self.playlist.match(self._match, self.number), ""
            elif restart or self._match.tick < until:
                self._play(until, restart)
        except SoccerError as error:
            self._fault, self.driving = str(error), False

    def _play(self, until: int, restart: bool) -> None:
        match = self._match
        if restart:
            self._teams = self.playlist.line_up()
            players = [match.player(team, side) for side, team in enumerate(self._teams)]
            match.start(players, match_seed(self.playlist.seed, self.number))
        while match.tick < until:
            match.decide()
            if self.driving and self.selected is not None and (not restart or match.tick >= int(self.time)):
                self._driven[match.tick] = self.selected, encode_order(self.order)
            if match.tick in self._driven:
                bot, order = self._driven[match.tick]
                side, role = self.replay.line_up[bot]
                match.views[side].orders[role] = order
            self._tape[match.tick] = match.play
            match.advance()
        self._tape[match.tick] = match.play
        self.replay, self._fault = from_tape(match.arena, self._teams, self._tape[: match.tick + 1]), ""
