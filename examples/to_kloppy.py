"""A replay as a kloppy dataset, so that soccer's own analysis tools work on it. It needs kloppy.

soccer play scholar diamond --games 1 --record match.replay
python examples/to_kloppy.py match.replay
"""

import math
import sys
from datetime import timedelta
from statistics import fmean

from kloppy import domain as k

import soccer


def to_kloppy(match):
    names = zip(("home", "away"), match.names, strict=True)
    teams = {side: k.Team(team_id=side, name=name, ground=k.Ground(side)) for side, name in names}
    bots = zip(match.sides.tolist(), match.roles.tolist(), strict=True)
    players = [k.Player(player_id=f"{side}_{role}", team=teams[side], jersey_no=role) for side, role in bots]
    for team in teams.values():
        team.players = [player for player in players if player.team is team]
    # kloppy converts coordinates by a pitch's markings, and needs room for full-size ones. So this pitch is
    # declared to be a scale model of one of 105 m by 68 m. Coordinates are true metres until they are converted.
    (length, width), full = match.size, k.MetricPitchDimensions
    along = "six_yard_length", "penalty_area_length", "circle_radius", "penalty_spot_distance", "penalty_arc_radius"
    marks = {name: getattr(full, name) * length / 105 for name in along}
    marks |= {name: getattr(full, name) * width / 68 for name in ("goal_width", "six_yard_width", "penalty_area_width")}
    x, y = k.Dimension(-length / 2, length / 2), k.Dimension(-width / 2, width / 2)
    pitch = full(x, y, standardized=True, pitch_length=105, pitch_width=68, **marks)
    system = k.CustomCoordinateSystem(k.Origin.CENTER, k.VerticalOrientation.BOTTOM_TO_TOP, pitch)
    period, frames = k.Period(1, timedelta(), timedelta(seconds=match.time[-1])), []
    for n, holder in enumerate(match.holder):
        motions = zip(players, match.positions[n].tolist(), match.velocities[n].tolist(), strict=True)
        tracked = {player: k.PlayerData(k.Point(*at), speed=math.hypot(*v)) for player, at, v in motions}
        owner, ball = players[holder].team if holder >= 0 else None, k.Point3D(*match.ball[n].tolist(), 0)
        time = timedelta(seconds=match.time[n])
        frames.append(k.Frame(period, time, [], owner, k.BallState.ALIVE, n, tracked, {}, ball))
    flags, sides = k.DatasetFlag.BALL_OWNING_TEAM, k.Orientation.STATIC_HOME_AWAY
    about = k.Metadata([period], list(teams.values()), system, pitch, sides, flags, k.Provider.OTHER, frame_rate=10)
    return k.TrackingDataset(records=frames, metadata=about)


if __name__ == "__main__":
    dataset = to_kloppy(soccer.load_replay(sys.argv[1]))
    scaled = dataset.transform(to_coordinate_system="kloppy")  # from 0 to 1, from the top left
    print(f"{len(scaled.frames)} frames. Each bot's mean place:")
    for player in scaled.frames[0].players_data:
        places = [frame.players_coordinates[player] for frame in scaled.frames]
        print(f"{player.player_id} {fmean(at.x for at in places):.3f} {fmean(at.y for at in places):.3f}")
