"""How a table learns: it tries a choice, and averages in what follows."""

from typing import Annotated

from soccer.formats import limits
from soccer.game.events import DROP_BALL, GOAL, GOAL_KICK, KICK_OFF, PENALTY
from soccer.game.geometry import cosine, length, sine
from soccer.game.senses import BALL, NET, OWN_NET, TEAM_BALL_BIT
from soccer.game.sides import Log, RawReading, Side, has_flag
from soccer.jit import Floats, Record, helper, record_at, subroutine
from soccer.teams.choices import give, is_open
from soccer.teams.program import DRAWS_A_BOT, chance
from soccer.teams.table.values import Cells, Knowledge, ball_state, best_choice, rows_of

_HOLD, _HORIZON = 5, 30  # ticks: an order is kept for the first, and judged by what follows over the second
_FADE = 0.95  # a tick
_EXPLORING = 0.1  # share of orders drawn at random in training
_MEMORY = 4000  # tries that a value averages over, so that it follows a team that is still changing
_SAFETY_WORTH, _GOAL_WORTH = 0.01, 1.0  # in lengths of half the pitch: a tick in possession, and a goal


class _Attempt(Record):
    choice: int  # -1 where no order began at this tick
    safety_row: int
    progress_row: int
    safety: float  # what has followed so far
    progress: float


class _Bot(Record):
    choice: int
    since: int
    state: int
    advance: float  # where the ball was: -1 at its own net, 1 at the other
    attempts: Annotated[list[_Attempt], _HORIZON]


class Training(Record):
    knowledge: Knowledge
    bots: Annotated[list[_Bot], limits.TEAM_SIZE]


def learning_entry(parameters: int, memory: int, side_address: int, log: int) -> None:
    side = record_at(side_address, Side)
    training = record_at(memory, Training)
    knowledge = training.knowledge
    knowledge.team_size = side.bots  # the sides may be unequal
    for role in range(side.first, side.bots):
        bot, reading = training.bots[role], side.readings[role]
        _credit(bot, reading, side, record_at(log, Log))
        attempt = bot.attempts[side.tick % _HORIZON]
        if side.tick >= _HORIZON and attempt.choice >= 0:
            _average_in(knowledge.rows[attempt.safety_row], attempt.choice, attempt.safety)
            _average_in(knowledge.rows[attempt.progress_row], attempt.choice, attempt.progress)
        attempt.choice, attempt.safety, attempt.progress = -1, 0.0, 0.0
        if side.tick == 0 or side.tick >= bot.since + _HOLD or ball_state(reading) != bot.state:
            bot.since, bot.state = side.tick, ball_state(reading)
            bot.choice = attempt.choice = _tried(knowledge, reading, side)
            attempt.safety_row, attempt.progress_row = rows_of(reading, knowledge.team_size)
        give(knowledge.choices, bot.choice, reading, side.orders[role], True)


@helper
def _tried(knowledge: Knowledge, reading: RawReading, side: Side) -> int:
    """Unknown choices first, then the best, and now and then any."""
    if chance(side, reading.role, 0) < _EXPLORING:
        for attempt in range(1, DRAWS_A_BOT):
            choice = int(chance(side, reading.role, attempt) * knowledge.choices.count)
            if is_open(knowledge.choices, choice, reading):
                return choice
    return best_choice(knowledge, reading, 1000.0)


@subroutine
def _credit(bot: _Bot, reading: RawReading, side: Side, log: Log) -> None:
    """Add the last tick to the bot's open attempts. A ball that the referee moved counts for nothing."""
    to_net, to_own_net = _ball_to(reading, NET), _ball_to(reading, OWN_NET)
    advance = (to_own_net - to_net) / max(to_own_net + to_net, 1.0)
    progress, bot.advance = advance - bot.advance, advance
    safety = _SAFETY_WORTH * (1.0 if has_flag(reading, TEAM_BALL_BIT) else -1.0)
    for index in range(log.count):
        call = log.events[index]
        if call.kind in (KICK_OFF, DROP_BALL, PENALTY, GOAL_KICK):
            progress = safety = 0.0
        elif call.kind == GOAL:
            progress += _GOAL_WORTH if call.side == side.index else -_GOAL_WORTH
    for age in range(1, _HORIZON + 1):
        attempt = bot.attempts[(side.tick - age) % _HORIZON]
        attempt.safety, attempt.progress = attempt.safety + safety, attempt.progress + progress
        safety, progress = safety * _FADE, progress * _FADE


@helper
def _ball_to(reading: RawReading, net: int) -> Floats:
    ball, way = reading.direction[BALL], reading.direction[net]
    x = sine(way) * reading.distance[net] - sine(ball) * reading.distance[BALL]
    return length(x, cosine(way) * reading.distance[net] - cosine(ball) * reading.distance[BALL])


@helper
def _average_in(cells: Cells, choice: int, outcome: float) -> None:
    cells.tries[choice] += 1
    cells.values[choice] += (outcome - cells.values[choice]) / min(cells.tries[choice], _MEMORY)
