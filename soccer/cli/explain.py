"""The explain command."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from soccer.cli.contests import spelt_style
from soccer.cli.options import Arena, Json, Seed, Team, WorkerCount, announce
from soccer.formats import limits
from soccer.formats.errors import printable
from soccer.formats.words import counted

if TYPE_CHECKING:
    from soccer.analysis.advice import Advice
    from soccer.analysis.explain import Explanation
    from soccer.game.arena import Arena as Pitch


def explain(
    team: Team,
    games: Annotated[int, typer.Option(min=1, max=limits.GAMES, metavar="N", help="Matches without each rule.")] = 240,
    against: Annotated[
        str | None,
        typer.Option(metavar="TEAM", help="Play only this team, and try small edits against it."),
    ] = None,
    workers: WorkerCount = None,
    as_json: Json = False,
    arena: Arena = None,
    seed: Seed = 0,
) -> None:
    """Say what each rule means, how often it fires, and what the team loses without it. A playbook: for each member."""
    from soccer.analysis.explain import explain as explained
    from soccer.contests.series import workers_for
    from soccer.teams.arena_choice import choose_arena
    from soccer.teams.references import entrant, rule_set, team_document

    others = [] if against is None else [against]
    document, pitch = team_document(team, "explain"), choose_arena(arena, [team, *others])
    opponents = list(map(entrant, others))
    members = [rule_set(one, "explain") for one, _ in document.members or [(document, 1.0)]]
    announce(pitch)
    with workers_for([*members, *opponents], workers) as pool:
        found = (explained(rules, pitch, pool, games, seed, *opponents) for rules in members)
        if not document.members:
            if as_json:
                print(json.dumps(asdict(next(found))))
            else:
                _print_explanation(next(found), pitch)
            return
        shares = [share for _, share in document.members]
        if as_json:
            teams = [{"weight": share, **asdict(one)} for share, one in zip(shares, found, strict=True)]
            print(json.dumps({"name": document.name, "teams": teams}))
            return
        print(f"{printable(document.name)}: {document.about(pitch)}.")
        for number, (share, one) in enumerate(zip(shares, found, strict=True)):
            print(f"\n== Team {number}, weight {share:.0%} ==")
            _print_explanation(one, pitch)


def _print_explanation(found: "Explanation", pitch: "Pitch") -> None:
    print(f"{printable(found.name)}: {counted(len(found.rules), 'rule')}, on {printable(found.arena)}.")
    if found.against is None:
        field = " against itself and the default opponents."
    else:
        field = f" against {printable(found.against)}.\n{found.diagnosis}"
    print(f"It scores {found.score:.2f} over {counted(found.games, 'game')}{field}")
    print(f"Style: {spelt_style(found.style, pitch)}.")
    print(f"Bots: {', '.join(f'{bot} {name.lower()}' for bot, name in enumerate(found.roles))}.\n{found.precedence}")
    for heading, indices in found.groups.items():
        print(f"\n{heading}")
        for rule in (found.rules[index] for index in indices):
            print(f"{rule.index:>3}. {rule.sentence}")
            if rule.never or not rule.share:
                why = f"can never fire: {rule.never}" if rule.never else "did not fire in the matches watched"
                print(f"     {why}")
                continue
            bots = ", ".join(f"bot {role} {share:.1%}" for role, share in enumerate(rule.by_role) if share)
            change = f"{-rule.loss:+z.2f} ± {rule.margin:.2f}"
            print(f"     fires in {rule.share:.1%} of decisions ({bots}); score without it {change}")
    if found.waiting:
        print(f"\nIn {found.waiting:.1%} of decisions no rule fits, and the bot waits.")
    if found.advice:
        _print_advice(found.advice)
    elif found.against is not None:
        print("\nNo edits were tried: that takes thousands of games, and a Python opponent plays too slowly.")


def _print_advice(advice: "Advice") -> None:
    tried = f"{counted(advice.tried, 'small edit')} tried in {counted(advice.games, 'game')}"
    print(f"\nOf {tried}, {'these did best, each on its own:' if advice.offers else 'none clearly helps.'}")
    for offer in advice.offers:
        print(f"  {offer.gain:+.2f} ± {offer.margin:.2f}  {offer.sentence}")
