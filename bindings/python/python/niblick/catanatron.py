"""Makes the Catanatron simulator use niblick for Longest Road.

Catanatron 3.2.1 and 3.3.0 leave out a road that ends at an opponent's building, ignore ties and the minimum
of five after a cut, and never hand the card to nobody. `install()` fixes all three.

Every build is followed by a recount from the pieces on the board, which takes microseconds. No state is kept,
so copied and unpickled games need no care. Which moves are legal remains Catanatron's business.
"""

import functools
import importlib.util
from collections.abc import Callable, Collection, Mapping
from itertools import pairwise
from typing import Any, TypeAlias

from niblick import _engine
from niblick.road import Game

__all__ = ["install", "installed", "uninstall"]

_RELEASE = "3.2.1"
_VERSIONS = {_RELEASE: ("state", "mantain_longest_road"), "3.3.0": ("apply_action", "maintain_longest_road")}
"""For each version: the module that applies actions, and its name for the function that scores the card."""
_CARD_POINTS = 2

# Catanatron's own types, which come without annotations.
_Board: TypeAlias = Any
_Color: TypeAlias = Any
_State: TypeAlias = Any
_Function: TypeAlias = Callable[..., Any]

_originals: list[tuple[object, str, _Function]] = []


def install() -> None:
    """Patch Catanatron in this process. A second call does nothing.

    Raise ImportError if Catanatron is missing, and RuntimeError, leaving it untouched, if it is neither
    3.2.1 nor 3.3.0.
    """
    if installed():
        return
    version = _version()
    module, score = _VERSIONS[version]
    # Catanatron's unreleased code may carry the number of other code.
    unlike = f"this Catanatron is not the version {version} that niblick knows: it has no"
    names = [f"catanatron.{name}" for name in ("models.board", module, "state_functions")]
    if missing := [name for name in names if importlib.util.find_spec(name) is None]:
        raise RuntimeError(f"{unlike} {missing[0]}")
    board, actions, functions = (importlib.import_module(name) for name in names)
    patches: list[tuple[object, str, Callable[[_Function], _Function]]] = [
        (board, "longest_acyclic_path", lambda _: _longest_path),
        (board.Board, "build_road", _then_recount),
        (board.Board, "build_settlement", _then_recount),
        (functions, score, lambda _: _score),
        (actions, score, lambda _: _score),
        (actions, "build_road", _then_score),
    ]
    if missing := [name for owner, name, _ in patches if not hasattr(owner, name)]:
        raise RuntimeError(f"{unlike} {missing[0]}")
    for owner, name, patch in patches:
        original = getattr(owner, name)
        _originals.append((owner, name, original))
        setattr(owner, name, patch(original))


def uninstall() -> None:
    """Give Catanatron its own routines back. Without `install`, this does nothing."""
    while _originals:
        setattr(*_originals.pop())


def installed() -> bool:
    """Return whether the fix is in place."""
    return bool(_originals)


def _version() -> str:
    from importlib import metadata  # It takes longer to import than all of niblick.

    try:
        version = metadata.version("catanatron")
    except metadata.PackageNotFoundError:
        message = f"Catanatron is not installed: pip install catanatron=={_RELEASE}"
        raise ModuleNotFoundError(message, name="catanatron") from None
    if version not in _VERSIONS:
        known = " and ".join(_VERSIONS)
        raise RuntimeError(f"niblick can fix Catanatron {known} only, and this is version {version}")
    return version


def _game(board: _Board, roads: Mapping[tuple[int, int], _Color]) -> Game:
    """Return a game with the board's buildings and these roads, which Catanatron lists in both directions."""
    game = Game()
    for node, (color, _) in board.buildings.items():
        game.build_settlement(color, node)
    for (a, b), color in roads.items():
        if a < b:
            game.build_road(color, a, b)
    return game


def _longest_path(board: _Board, node_set: Collection[int], color: _Color) -> list[tuple[int, int]]:
    """Return the edges of a player's longest trail among the roads that lead out of these nodes."""
    nodes = {node for node in node_set if node not in board.buildings or board.buildings[node][0] is color}
    roads = {
        edge: owner for edge, owner in board.roads.items() if owner is color and not nodes.isdisjoint(edge)
    }
    path: list[Any] = _game(board, roads).path(color)
    return [(a, b) if a < b else (b, a) for a, b in pairwise(path)]


def _then_recount(build: _Function) -> _Function:
    """Wrap a Board's way to build, and replace what it makes of the lengths and the card."""

    @functools.wraps(build)
    def build_and_recount(
        board: _Board, *args: Any, **kwargs: Any
    ) -> tuple[_Color, _Color, dict[_Color, int]]:
        before = board.road_color
        build(board, *args, **kwargs)
        game, colors = _game(board, board.roads), list(board.road_lengths)
        lengths = [game.length(color) for color in colors]
        holder = _engine.award(lengths, None if before is None else colors.index(before))
        board.road_lengths.update(zip(colors, lengths, strict=True))
        board.road_color, board.road_length = (
            (None, 0) if holder is None else (colors[holder], lengths[holder])
        )
        return before, board.road_color, board.road_lengths

    return build_and_recount


def _then_score(build_road: _Function) -> _Function:
    """Wrap a State's way to build a road: Catanatron does not record the lengths of the opening roads."""

    @functools.wraps(build_road)
    def build_and_score(state: _State, *args: Any, **kwargs: Any) -> None:
        build_road(state, *args, **kwargs)
        if state.is_initial_build_phase:
            _score(state, None, state.board.road_color, state.board.road_lengths)

    return build_and_score


def _score(
    state: _State, previous_road_color: _Color, road_color: _Color, road_lengths: Mapping[_Color, int]
) -> None:
    """Record the lengths, and move the card with its points to `road_color`, which may be None."""
    record = state.player_state
    for index, color in enumerate(state.colors):
        if color in road_lengths:
            record[f"P{index}_LONGEST_ROAD_LENGTH"] = road_lengths[color]
        has_card = color is road_color
        if record[f"P{index}_HAS_ROAD"] != has_card:
            record[f"P{index}_HAS_ROAD"] = has_card
            for points in ("VICTORY_POINTS", "ACTUAL_VICTORY_POINTS"):
                record[f"P{index}_{points}"] += _CARD_POINTS if has_card else -_CARD_POINTS
