"""What all results have in common."""

from dataclasses import fields
from decimal import Decimal
from fractions import Fraction
from typing import Any, ClassVar

from niblick._pickles import unpack

_PICKLE_VERSION = 1


class Result:
    """The base of frozen dataclasses whose fields are those of the command line's JSON.

    A field that takes no part in comparisons is not in the JSON either.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def to_dict(self) -> dict[str, Any]:
        """Return the result as the command line's `--json` has it, ready for `json.dumps` or a data frame."""
        names = (field.name for field in fields(self) if field.compare)
        return {name: _plain(getattr(self, name)) for name in names if not self._omits(name)}

    def _omits(self, name: str) -> bool:
        """Whether the JSON leaves a field out. It does so with an optional one that is None."""
        return getattr(self, name) is None and self.__dataclass_fields__[name].default is None

    def __getstate__(self) -> tuple[Any, ...]:
        return _PICKLE_VERSION, vars(self)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        (values,) = unpack(state, _PICKLE_VERSION)
        vars(self).update(values)


def _plain(value: object) -> object:
    match value:
        case Result():
            return value.to_dict()
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
        case Fraction():
            # Unlike an int, a Decimal prints however many digits it has.
            return f"{value.numerator}/{Decimal(value.denominator)}"
        case _:
            return value
