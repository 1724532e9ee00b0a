"""Follows a domain's folder, so that a server takes up a new model without a restart."""

import logging
import threading
from pathlib import Path

from arguendo.corpora import folder as folders
from arguendo.corpora.domain import Domain
from arguendo.errors import ArguendoError

log = logging.getLogger("arguendo")


class Live:
    """Threads may share one. Raises at once if the folder can't be opened."""

    def __init__(self, name_or_folder: str | Path, trust: bool = False) -> None:
        self._folder, self._trust = folders.find(name_or_folder).absolute(), trust
        self._manifest = self._folder / folders.MANIFEST
        self._lock = threading.Lock()
        self._seen = self._stamp()
        self._domain = Domain.load(self._folder, trust)

    def current(self) -> Domain:
        """The same object until `domain.toml` is updated or edited, which takes one `stat` to tell.

        If the folder can't then be opened, that is logged, and the last good domain stays in use.
        """
        with self._lock:
            if (stamp := self._stamp()) != self._seen:
                self._seen = stamp
                try:
                    self._domain = Domain.load(self._folder, self._trust)
                except ArguendoError as error:
                    log.error("The domain has changed, but stays as it was: %s", error)
            return self._domain

    def _stamp(self) -> tuple[int, ...]:
        try:
            status = self._manifest.stat()
        except OSError:
            return ()
        return status.st_ino, status.st_mtime_ns, status.st_size
