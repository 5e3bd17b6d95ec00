"""The command that closes a Dask cluster to strangers."""

from pathlib import Path
from typing import Annotated

import typer


def cluster_keys(folder: Annotated[Path, typer.Argument(help="A new folder, for DASK_CONFIG to name.")]) -> None:
    """Make a private certificate for a Dask cluster."""
    from soccer.workers.cluster import write_keys

    write_keys(folder)
