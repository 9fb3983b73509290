"""A student's solution to the assignment. Its first argument plants a fault, or two."""

import sys
from collections import deque

faults, *file = sys.argv[1:]
fault, _, second_fault = faults.partition(",")
with open(file[0] if file else 0) as source:  # noqa: PTH123
    rows, columns, players, *numbers = map(int, source.read().split())
if second_fault == "narrow" and rows == 1:
    raise IndexError("one row")
goal, ranking = (rows - 1, columns - 1), []
for player in range(players):
    start = tuple(numbers[rows * columns + 2 * player :][:2])
    distance, previous, queue = {start: 0}, {start: 0}, deque([start])
    while queue:
        row, column = cell = queue.popleft()
        jump = numbers[row * columns + column]
        for to in (
            (row, column + jump),
            (row + jump, column),
            (row, column - jump),
            (row - jump, column),
        ):
            if fault == "wraps":
                to = (to[0] % rows, to[1] % columns)
            if to == goal:
                ranking.append((distance[cell] + 1, previous[cell], player))
                if fault == "first-path":
                    queue.clear()
                    break
            elif 0 <= to[0] < rows and 0 <= to[1] < columns and to not in distance:
                distance[to], previous[to] = distance[cell] + 1, jump
                queue.append(to)
            elif distance.get(to) == distance[cell] + 1 and fault != "first-path":
                previous[to] = min(previous[to], jump)
keys = {
    "first-player": lambda moves, jump, player: (moves, player),
    "last-player": lambda moves, jump, player: (moves, jump, -player),
}
if ranking:
    moves, _, player = min(ranking, key=lambda entry: keys.get(fault, lambda *e: e)(*entry))
    moves += second_fault == "late"
    print(f" {chr(ord('A') + player)} \r\n{moves}\r\n")
else:
    print("SEM VENCEDORES")
