"""`arguendo solve`: the solver behind ICCMA 2023's command-line interface."""

from pathlib import Path
from typing import Annotated

import typer

from arguendo.errors import InputError


def solve(
    task: Annotated[
        str | None, typer.Option("-p", "--task", help="Such as SE-PR or DC-ST; see --problems.")
    ] = None,
    file: Annotated[
        Path | None, typer.Option("-f", "--file", help="A framework: i23, APX or TGF.")
    ] = None,
    argument: Annotated[
        str | None, typer.Option("-a", "--argument", help="The one that DC or DS asks about.")
    ] = None,
    time_limit: Annotated[
        float | None, typer.Option(help="Give up, with an error, after this many seconds.")
    ] = None,
    problems: Annotated[bool, typer.Option("--problems", help="List the tasks.")] = False,
) -> None:
    """Solve an abstract argumentation framework."""
    from arguendo.argumentation import iccma, read

    if problems:
        print(f"[{','.join(iccma.TASKS)}]")
    elif task and file:
        for line in iccma.answer(read(file), task, argument, time_limit):
            print(line)
    elif task or file or argument:
        raise InputError("solving needs a task and a file: give both -p and -f")
    else:
        from importlib.metadata import version

        print(f"Arguendo {version('arguendo')}\nThe Arguendo authors")
