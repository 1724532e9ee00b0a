"""The `arguendo` command. Each subcommand is a module that imports its work only when run."""

import sys

import typer

from arguendo.cli.chat import chat
from arguendo.cli.init import init
from arguendo.cli.solve import solve
from arguendo.cli.transcript import transcript
from arguendo.errors import ArguendoError

app = typer.Typer(
    help="Argue with a machine-learning decision, and win where you are right.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
app.command()(chat)
app.command()(init)
app.command()(solve)
app.command()(transcript)


def main() -> None:
    try:
        app()
    except ArguendoError as error:
        sys.exit(f"arguendo: {error}")
