"""How storage says that it cannot help."""


class Unusable(Exception):
    """A database or a backup cannot be used as asked. The message tells its host what to do."""


class NoRoom(Exception):
    """The disk that holds a scratch folder is full."""


class Unavailable(Exception):
    """A transaction failed. Nothing was stored, unless the commit itself is `in_doubt`."""

    def __init__(self, cause: str, *, in_doubt: bool = False) -> None:
        super().__init__(cause)
        self.in_doubt = in_doubt
