"""An arena's tables. Lengths are sensor units, times seconds, angles degrees. Stored files lean on defaults.

Every key reaches the kernels as a parameter, in the unit that its type gives it: see `keys.py`.
"""

from typing import Annotated, Self

from pydantic import Field, model_validator

from soccer.formats import limits
from soccer.formats.fields import AS_NUMBER, Boolean, MisplacedError, SensorRange, Share, Table, TeamSize, one_of
from soccer.game.keys import LAID_OUT, RADIANS, TICKS, Named

Length = Annotated[float, Field(ge=0.05, le=limits.PITCH), AS_NUMBER]
Margin = Annotated[float, Field(ge=0, le=limits.PITCH), AS_NUMBER]
Coordinate = Annotated[float, Field(ge=-limits.PITCH, le=limits.PITCH), AS_NUMBER]
Speed = Annotated[float, Field(ge=0.01, le=10_000), AS_NUMBER]
Delay = Annotated[float, Field(ge=0, le=10), AS_NUMBER, TICKS]
Angle = Annotated[float, Field(ge=0, le=90), AS_NUMBER, RADIANS]
Duration = Annotated[float, Field(ge=1, le=limits.MATCH_SECONDS), AS_NUMBER, TICKS]
Drag = Annotated[float, Field(ge=0.001, le=0.9), AS_NUMBER]
Lag = Annotated[float, Field(ge=0, le=limits.DELAY_SECONDS), AS_NUMBER]  # stays in seconds, being shorter than a tick
Mass = Annotated[float, Field(ge=0.01, le=1), AS_NUMBER]
Spots = Annotated[tuple[tuple[Coordinate, Coordinate], ...], Field(max_length=limits.TEAM_SIZE), LAID_OUT]


class Pitch(Table):
    length: Length = 120
    width: Length = 80
    goal_width: Length = 36
    corner: Margin = Field(0, description="How much of each wall a 45-degree corner cuts off")


class Teams(Table):
    size: Annotated[TeamSize, Named("home_size")] = 3
    away_size: TeamSize | None = Field(None, description="For unequal sides")


class Sensors(Table):
    range: Annotated[SensorRange, Named("sensor_range")] = 50
    wall_range: SensorRange = 20


class Clock(Table):
    seconds: Annotated[Duration, Named("ticks")] = 60
    stuck_seconds: Annotated[Duration, Named("stuck_ticks")] = Field(
        5, description="How long the ball may stay in one place before it is dropped"
    )
    shot_clock: Duration | None = Field(None, description="How long a side may keep the ball without a shot")


class Bots(Table):
    radius: Annotated[Length, Named("bot_radius")] = 2
    speed: Speed = 12
    acceleration: Speed = 40
    carry_pace: Share = Field(0.8, description="Share of its speed that a bot keeps with the ball")
    reach: Length = Field(3.5, description="A bot takes a free ball this near, centre to centre")
    recovery: Delay = Field(0.8, description="How long a kicker or a tackled bot cannot take the ball")
    drag: Annotated[Drag | None, Named("bot_drag")] = Field(
        None, description="Share of its speed that a bot loses a decision, unless it drives"
    )
    delay: Lag | None = Field(None, description="Between sensing and acting")


class Ball(Table):
    radius: Annotated[Length, Named("ball_radius")] = 0.8
    drag: Annotated[Drag, Named("ball_drag")] = Field(0.15, description="Speed lost a decision")
    bounce: Annotated[Share, Named("ball_bounce")] = Field(
        0.7, description="Share of its speed into a wall that the ball keeps"
    )


class Kicks(Table):
    shot_speed: Speed = 110
    shot_windup: Annotated[Delay, Named("windup")] = 0.7
    shot_error: Angle = 3
    shot_spread: Share = Field(0.85, description="Shots aim anywhere in this middle share of the net")
    pass_speed: Speed = 90
    pass_error: Angle = 2
    catch_speed: Speed = Field(35, description="A faster pass bounces off all but its receiver")


class Tackles(Table):
    reach: Annotated[Length, Named("tackle_reach")] = Field(5, description="Between the centres of the two bots")
    charge_chance: Share = 0.5
    passive_chance: Share = 0.16
    grace: Delay = Field(0.8, description="How long the winner of a tackle cannot be tackled back")


class Keeper(Table):
    """Role 0 has its own reach while it is within `area` of the centre of its net."""

    area: Annotated[Length, Named("keeper_area")] = 20
    reach: Annotated[Length, Named("keeper_reach")] = 5
    dive: tuple[Length, Length] | None = Field(
        None, description="For each shot its reach to either side is drawn evenly from [least, most]"
    )
    keep_out: Length | None = Field(None, description="Attackers stay this far from the mouth of the net")

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.dive and self.dive[0] > self.dive[1]:
            raise MisplacedError(f"the least comes first; write [{self.dive[1]:g}, {self.dive[0]:g}]", "dive")
        return self


class Pushing(Table):
    """No holding, kicks or tackles: the ball is always a free body."""

    ball_mass: Mass = Field(0.15, description="As a share of a bot's")
    bot_bounce: Share = Field(0.5, description="Share of its speed into a bot that the ball keeps")
    top_speed: Speed | None = Field(None, description="Of the ball")
    ramp: Margin = Field(0, description="The width of a slope along the walls, which rolls the ball off them")
    ramp_acceleration: Speed = Field(8, description="At the top of that slope")


class Wheels(Table):
    """A differential drive. `bots.speed` and `bots.acceleration` limit each wheel."""

    track: Length | None = Field(None, description="Between the wheels; by default the bot's diameter")
    grip: Speed | None = Field(None, description="The acceleration at which it skids; by default twice a wheel's")
    square: Boolean | None = Field(None, description="The ball meets flat faces and corners, and bots spin to free it")


class SetPieces(Table):
    """Free balls, penalties and goal kicks. The defaults are the VSS league's, where a unit is 12.5 mm."""

    goal_area: Annotated[tuple[Length, Length], LAID_OUT] = Field((56, 12), description="Its width and depth")
    mark: tuple[Length, Length] = Field((32, 30), description="A free ball's, across and along from the centre")
    distance: Annotated[Length, Named("free_ball_distance")] = Field(
        16, description="From a free ball to the two bots that contest it"
    )


class Variation(Table):
    """For each match these are drawn evenly from [least, most]. Skills know only the arena's own values."""

    speed: tuple[Speed, Speed] | None = None
    acceleration: tuple[Speed, Speed] | None = None
    delay: tuple[Lag, Lag] | None = None
    ball_drag: tuple[Drag, Drag] | None = None
    ball_bounce: tuple[Share, Share] | None = None
    ball_mass: tuple[Mass, Mass] | None = None
    bot_bounce: tuple[Share, Share] | None = None
    shot_speed: tuple[Speed, Speed] | None = None
    pass_speed: tuple[Speed, Speed] | None = None

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        for key, (least, most) in self.model_dump(exclude_none=True).items():
            if least > most:
                raise MisplacedError(f"the least comes first; write [{most:g}, {least:g}]", key)
        return self


class Noise(Table):
    """Standard deviations: a share of the distance, and degrees."""

    distance: Annotated[Share, Named("distance_error")] = 0
    direction: Annotated[Angle, Named("direction_error")] = 0
    net_distance: Share = 0
    net_direction: Angle = 0


class Start(Table):
    """Kick-off spots as [x, y] from the centre, by role. The home side attacks towards positive y."""

    jitter: Margin = 4
    ball: Annotated[tuple[Coordinate, Coordinate], LAID_OUT] = (0, 0)
    home: Spots | None = None
    away: Spots | None = None
    kick_off: Annotated[str, one_of(("loose", "conceder")), Named("conceder_kicks_off")] | None = Field(
        None, description="Who has the ball after a goal"
    )
    mirror: Annotated[Boolean | None, Named("mirrors")] = Field(
        None, description="At each kick-off, each side may have left and right swapped"
    )


class Block(Table):
    x: Coordinate
    y: Coordinate
    width: Length
    length: Length
