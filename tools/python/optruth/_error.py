class Error(ValueError):
    """What optruth raises for bad arguments, before it writes anything.

    `kind` is "malformed", "invalid", "out_of_range", "unsupported" or "limit". `rule` is the id of
    the broken rule, or empty.
    """

    __module__ = "optruth"

    def __init__(self, message: str, kind: str = "malformed", rule: str = "") -> None:
        super().__init__(message)
        self.kind = kind
        self.rule = rule


class OutOfRange(Error, IndexError):
    """An index or an axis that NumPy would refuse with an IndexError."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "out_of_range")


class InterpreterWarning(RuntimeWarning):
    """A large op has no fast path, and ran on the interpreter. Each op gives it once."""

    __module__ = "optruth"


class NondeterminismWarning(UserWarning):
    """A kernel's results were each right, but differed from call to call."""

    __module__ = "optruth"
