"""Every kind of team answers the same questions."""

import ast

import pytest

import soccer
from soccer.formats.imports import imported_names
from soccer.teams.kinds import KINDS
from soccer.teams.playbook import rule_sets
from soccer.teams.python.team import any_in_python
from soccer.teams.references import entrant
from tests.helpers import write


class Counting(dict):
    name = "counter"

    def decide(self, reading):
        return soccer.Order(())


def test_a_users_object_is_wrapped_once_even_if_it_is_a_dict():
    team = entrant(own := Counting(decisions=3))
    assert entrant(team) is team and team.code is own and team.name == "counter" and any_in_python([team])
    assert team.apart().code == own and team.apart().code is not own
    assert (rule_sets(team), team.members, team.as_files("copy"), team.role_names(3)) == ([], [], None, [])
    with pytest.raises(soccer.SoccerError, match="export does not apply to the Python team 'counter'"):
        team.document("export")


def test_every_kind_of_file_describes_and_copies_itself():
    teams = {kind: entrant("champion" if kind == "rules" else kind) for kind in KINDS}
    assert len({team.about(soccer.load_arena()) for team in teams.values()}) == len(KINDS)
    for kind, team in teams.items():
        argument, files = team.as_files(kind)
        write(argument, files[argument])
        assert entrant(argument).identity() == team.identity() and not any_in_python([team, team.portable()])
        assert bool(rule_sets(team)) == (kind in ("rules", "switcher"))


def test_an_import_for_types_alone_is_not_followed():
    tree = ast.parse("if TYPE_CHECKING:\n    import a\nelse:\n    import b\nif other:\n    import c")
    assert list(imported_names(tree, "")) == ["b", "c"]
