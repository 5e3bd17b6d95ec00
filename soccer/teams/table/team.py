"""The table team's file: action values over coarse readings, in two groups that are learned apart and added up."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from soccer.formats.fields import AS_NUMBER, Count, MisplacedError, Name, Table, TeamSize, keyword
from soccer.jit import Array, as_array, dtype_of, entry_address, new
from soccer.teams.choices import MOST_CHOICES, Choices, fill_choices
from soccer.teams.program import EMPTY, Program, Seat, TeamFile, as_bytes
from soccer.teams.table.learning import Training, learning_entry
from soccer.teams.table.values import ROWS, SAFETY_ROWS, SITUATIONS, Knowledge, playing_entry

Value = Annotated[float, Field(ge=-100, le=100), AS_NUMBER]


class Row(Table):
    """A value for each choice, null while unknown, and how often each has been tried."""

    when: Name
    values: Annotated[tuple[Value | None, ...], Field(max_length=MOST_CHOICES)]
    tries: Annotated[tuple[Count, ...], Field(max_length=MOST_CHOICES)]


Rows = Annotated[tuple[Row, ...], Field(max_length=ROWS, fail_fast=True)]


class TableTeam(TeamFile):
    """It takes the possible choice whose two values add up highest. It learns only under `soccer train table`."""

    sort = "a learned table of action values"

    kind: Literal["table"] = "table"
    team_size: TeamSize = 3
    matches: Count = Field(0, description="How many it has trained for")
    choices: Choices
    safety: Rows = Field((), description="Values for keeping the ball")
    progress: Rows = Field((), description="Values for getting it to the net")

    @model_validator(mode="after")
    def _rows_fit(self) -> Self:
        self._numbered_rows()
        return self

    def _numbered_rows(self) -> dict[int, Row]:
        rows = {}
        for first, group in ((0, "safety"), (SAFETY_ROWS, "progress")):
            read = keyword(SITUATIONS[group])
            for index, row in enumerate(getattr(self, group)):
                try:
                    number = first + SITUATIONS[group].index(read(row.when))
                except ValueError:
                    message = f"no such situation; they read like '{SITUATIONS[group][0]}'"
                    raise MisplacedError(message, group, index, "when") from None
                if number in rows:
                    raise MisplacedError("this situation is repeated; keep one", group, index, "when")
                if not len(row.values) == len(row.tries) == len(self.choices):
                    raise MisplacedError(
                        f"give {len(self.choices)} values and tries, one for each choice", group, index
                    )
                rows[number] = row
        return rows

    def _fill(self, knowledge: Knowledge, seat: Seat | None) -> None:
        knowledge.team_size, count = seat.size if seat else self.team_size, len(self.choices)
        fill_choices(knowledge.choices, self.choices)
        for number, row in self._numbered_rows().items():
            cells = knowledge.rows[number]
            cells.values[:count] = [value or 0.0 for value in row.values]
            cells.tries[:count] = [0 if v is None else max(n, 1) for v, n in zip(row.values, row.tries, strict=True)]

    def program(self, seat: Seat | None) -> Program:
        self._fill(knowledge := new(Knowledge), seat)
        return Program(entry_address(playing_entry), as_bytes(as_array(knowledge)))

    def learner(self, seat: Seat) -> Program:
        """A program that learns into its memory."""
        self._fill((training := new(Training)).knowledge, seat)
        return Program(entry_address(learning_entry), EMPTY, as_bytes(as_array(training)))

    def having_learnt(self, memory: Array) -> Self:
        rows, count = memory.view(dtype_of(Training))[0].knowledge.rows, len(self.choices)
        groups: dict[str, list[Row]] = {group: [] for group in SITUATIONS}
        named = [(group, when) for group, situations in SITUATIONS.items() for when in situations]
        for (group, when), cells in zip(named, rows, strict=True):
            tries = cells.tries[:count].tolist()
            values = [round(v, 4) if n else None for v, n in zip(cells.values.tolist(), tries, strict=False)]
            if any(tries):
                groups[group].append(Row(when=when, values=tuple(values), tries=tuple(tries)))
        return self.model_copy(update={group: tuple(found) for group, found in groups.items()})
