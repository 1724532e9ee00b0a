"""A fault for the log, where its message might quote someone's data."""

import traceback


def whereabouts(error: BaseException) -> str:
    """Its traceback and its type."""
    return "".join([*traceback.format_tb(error.__traceback__), type(error).__name__])
