"""Longest Road straight from the rules, sharing nothing with niblick or Catanatron, to check both against."""

from collections import Counter
from typing import Any


def length(board: Any, color: Any) -> int:
    roads = {frozenset(edge) for edge, owner in board.roads.items() if owner == color}
    blocked = {node for node, (owner, _) in board.buildings.items() if owner != color}

    def onward(node: int, unused: set[frozenset[int]]) -> int:
        steps = [(road, far) for road in unused if node in road for far in road - {node}]
        return max(
            (1 + (0 if far in blocked else onward(far, unused - {road})) for road, far in steps), default=0
        )

    return max((onward(node, roads) for node in set().union(*roads)), default=0)


class Recount:
    """Follows one game, action by action."""

    def __init__(self) -> None:
        self.pieces: object = None
        self.lengths: dict[Any, int] = {}
        self.holder: Any = None
        self.events: Counter[str] = Counter()

    def faults(self, state: Any) -> set[str]:
        """Take in the state after an action, and say what is wrong in it."""
        board = state.board
        if self.pieces != (pieces := (len(board.roads), list(board.buildings.values()))):
            self.pieces = pieces
            self._count(state)
        faults = set() if board.road_color == self.holder else {"holder"}
        for index, color in enumerate(state.colors):
            record, player = state.player_state, f"P{index}_"
            has_card = color == self.holder
            points = self.houses[color] + 2 * has_card + 2 * record[player + "HAS_ARMY"]
            if (
                not self.lengths[color]
                == record[player + "LONGEST_ROAD_LENGTH"]
                == board.road_lengths.get(color, 0)
            ):
                faults.add("length")
            if record[player + "HAS_ROAD"] != has_card:
                faults.add("holder")
            hidden = record[player + "VICTORY_POINT_IN_HAND"]
            if (record[player + "VICTORY_POINTS"], record[player + "ACTUAL_VICTORY_POINTS"]) != (
                points,
                points + hidden,
            ):
                faults.add("points")
        return faults

    def _count(self, state: Any) -> None:
        lengths = {color: length(state.board, color) for color in state.colors}
        leaders = [color for color in lengths if lengths[color] == max(5, *lengths.values())]
        holder = self.holder if self.holder in leaders else leaders[0] if len(leaders) == 1 else None
        self.events["cuts"] += any(lengths[color] < before for color, before in self.lengths.items())
        self.events["cards lost"] += self.holder not in (None, holder)
        self.lengths, self.holder = lengths, holder
        self.houses: Counter[Any] = Counter()
        for color, kind in state.board.buildings.values():
            self.houses[color] += {"SETTLEMENT": 1, "CITY": 2}[kind]
