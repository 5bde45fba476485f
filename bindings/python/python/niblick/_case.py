"""A position as the engine has it, with the way back to the caller's own names."""

from collections.abc import Hashable, Mapping
from typing import Any

from niblick import _engine
from niblick._names import ByPlayer, key, label, labels
from niblick._positions import Position, as_text


class Case:
    """The engine knows the players of a dict by their labels, and its corners by number."""

    def __init__(self, position: Position, holder: Hashable, minimum: int) -> None:
        self._position = position
        self._corners: list[Any] | None
        layout, players, keys, self._corners = _engine.read(position) or (None, [], [], None)
        self._labels = labels(keys)
        self._players = {text: name for name, text in self._labels.items()}
        self._is_renamed = any(player is not name for player, name in zip(players, keys, strict=True))
        self.saved: tuple[str, str | None, int] | tuple[_engine.Position, int]
        if layout is not None and isinstance(position, Mapping):
            holder = position.get("holder", holder)
            # A holder without pieces is no leader, whatever their label.
            holder_label = None if holder is None else self._labels.get(key(holder))
            self.parsed = layout.position(list(self._players), holder_label, minimum)
            self.saved = self.parsed, minimum
        else:
            self.saved = as_text(position), None if holder is None else label(holder), minimum
            self.parsed = _engine.Position(*self.saved)

    def check_promises(self) -> None:
        try:
            self.parsed.check_promises()
        except ValueError as error:
            refusal = error
        else:
            return
        # In JSON the corners have their own names, which make the better message.
        _engine.Position(as_text(self._position), None, 0).check_promises()
        raise refusal

    def label(self, player: Hashable) -> str:
        text = self._labels.get(key(player))
        if text is None and self._corners is not None and label(player) in self._players:
            raise ValueError(f"there is no player {player!r}")
        return label(player) if text is None else text

    def player(self, text: str | None) -> Any:
        return None if text is None else self._players.get(text, text)

    def by_player(self, values: dict[str, Any]) -> dict[Any, Any]:
        named = {self.player(text): value for text, value in values.items()}
        return ByPlayer(named) if self._is_renamed else named

    def corner(self, place: Any) -> Any:
        if self._corners is not None:
            return self._corners[place]
        return tuple(place) if isinstance(place, list) else place

    def side(self, place: Any) -> tuple[Any, Any]:
        return self.corner(place[0]), self.corner(place[1])
