from . import operators as operators
from . import pettingzoo as pettingzoo
from .api import Result as Result
from .api import Run as Run
from .api import benchmark as benchmark
from .api import evolve as evolve
from .api import load_team as load_team
from .api import play as play
from .api import scout as scout
from .api import tournament as tournament
from .contests.evaluation import evaluate as evaluate
from .formats.errors import SoccerError as SoccerError
from .game.arena import load_arena as load_arena
from .game.events import Event as Event
from .game.senses import Obstacle as Obstacle
from .game.senses import Reading as Reading
from .game.vocabulary import Dribble as Dribble
from .game.vocabulary import Heading as Heading
from .game.vocabulary import Order as Order
from .game.vocabulary import Passing as Passing
from .game.vocabulary import Spot as Spot
from .game.vocabulary import Team as Team
from .matches.tracking import load_replay as load_replay
from .teams.program import MatchInfo as MatchInfo
from .version import GAME_VERSION as GAME_VERSION

__version__: str
