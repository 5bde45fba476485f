"""The error for bad text."""

_CONTEXT = 40
"""How many characters of a long line are shown on each side of the fault."""


class InputError(ValueError):
    """Bad text, with the `line` and `column` at fault (both from 1) and a `message` without them.

    A traceback shows the line with a caret. For a dict, the place is in its JSON.
    """

    __module__ = "niblick"

    def __init__(self, message: str, line: int, column: int, source: str | None = None) -> None:
        super().__init__(message, line, column)
        self.message = message
        self.line = line
        self.column = column
        if source:
            self.add_note(_excerpt(source, column - 1))

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.message}"


def _excerpt(source: str, at: int) -> str:
    before = ("…" if at > _CONTEXT else "") + _printable(source[max(at - _CONTEXT, 0) : at])
    after = _printable(source[at : at + _CONTEXT]) + ("…" if len(source) > at + _CONTEXT else "")
    return f"    {before}{after}\n    {' ' * len(before)}^"


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
