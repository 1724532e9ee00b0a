"""Every error that Arguendo raises on purpose. A message names the cause and the remedy."""


class ArguendoError(Exception):
    """The root: catch this to catch them all."""


class InputError(ArguendoError, ValueError):
    """A name, value, option or file that can't be used as given."""


class ModelError(ArguendoError):
    """A model that can't be explained exactly, or that does not fit its table."""
