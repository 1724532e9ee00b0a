"""`arguendo chat`: a conversation in the terminal, or line by line through a pipe."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from arguendo.errors import InputError


def chat(
    domain: Annotated[
        str, typer.Argument(help="A folder made by `arguendo init`, `credit` or `credit-tree`.")
    ] = "credit",
    case: Annotated[int | None, typer.Option(help="A row of the table, from 0.")] = None,
    persona: Annotated[
        int | None, typer.Option(help="One of the domain's personas, from 1.")
    ] = None,
    analyst: Annotated[
        bool, typer.Option("--analyst", help="Speak of someone else's case, and see other rows.")
    ] = False,
    json: Annotated[
        bool, typer.Option("--json", help="Print one JSON object for each line read.")
    ] = False,
    transcript: Annotated[
        Path | None, typer.Option(help="Save the transcript to this new file, as Markdown.")
    ] = None,
) -> None:
    """Question a decision, and argue with it."""
    from arguendo.cli import terminal
    from arguendo.conversation import PRIVATE, Conversation
    from arguendo.corpora.domain import Domain

    if case is not None and persona is not None:
        raise InputError("--case and --persona each pick a case. Give only one of them.")
    title, chosen = terminal.choose(Domain.load(domain), case, persona)
    conversation = Conversation(chosen, "analyst" if analyst else "applicant")
    if transcript:
        try:
            transcript.touch(PRIVATE, exist_ok=False)
        except OSError as error:
            remedy = "Name a new file in a folder that you can write to."
            raise InputError(f"Can't save to {transcript}: {error.strerror}. {remedy}") from None
    try:
        if json:
            terminal.answer_as_json(conversation)
        elif sys.stdin.isatty() and sys.stdout.isatty():
            terminal.converse(conversation, title)
        else:
            terminal.answer_lines(conversation)
    finally:
        if transcript:
            transcript.write_text(conversation.transcript(), encoding="utf-8")
