"""Longest Road, with a mistake that most boards do not show."""

import sys

Corner = tuple[int, int]

lines = sys.stdin.read().split()
buildings: dict[Corner, str] = {}
roads: dict[str, list[set[Corner]]] = {}

for y, line in enumerate(lines):
    for column, player in enumerate(line):
        if player == "_":
            continue
        if y % 2:
            x = 4 * column - 2 * (len(line) - 1)
            roads.setdefault(player, []).append({(x, y - 1), (x, y + 1)})
        elif column % 2:
            x = column - len(line) // 2
            roads.setdefault(player, []).append({(x - 1, y), (x + 1, y)})
        else:
            buildings[column - len(line) // 2, y] = player


def longest(player: str, corner: Corner, unused: list[set[Corner]]) -> int:
    """The most roads in a trail that leaves this corner."""
    best = 0
    for road in unused:
        if corner in road:
            (end,) = road - {corner}
            rest = [other for other in unused if other != road]
            blocked = buildings.get(end, player) != player
            best = max(best, 1 if blocked else 1 + longest(player, end, rest))
    return best


def length(player: str) -> int:
    """A longest trail starts where roads end or fork, or at a building."""
    own = roads[player]
    corners = [corner for road in own for corner in road]
    starts = {c for c in corners if corners.count(c) != 2 or buildings.get(c) == player}
    return max(longest(player, corner, own) for corner in starts)


lengths = {player: length(player) for player in roads}
record = max(lengths.values())
print(*sorted(player for player in lengths if lengths[player] == record), record)
