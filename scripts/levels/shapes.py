"""Closed solids and ground, collected into one OBJ. Meters, Y up."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

Point = tuple[float, float, float]
Flat = tuple[float, float]
Scene = dict[str, Any]


def number(value: float) -> str:
    return f"{round(value, 3) + 0.0:.3f}".rstrip("0").rstrip(".")


def triple_product(a: Point, b: Point, c: Point) -> float:
    return sum(a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]) for i in range(3))


def circle(center: Flat, radius: float, count: int, turn: float = 0.5) -> list[Flat]:
    """Points evenly round a circle. The first is `turn` of their spacing away from +X."""
    angles = [2 * math.pi * (i + turn) / count for i in range(count)]
    return [(center[0] + radius * math.cos(a), center[1] + radius * math.sin(a)) for a in angles]


def between(a: Flat, b: Flat, share: float) -> Flat:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def smoothstep(low: float, high: float, value: float) -> float:
    t = min(1.0, max(0.0, (value - low) / (high - low)))
    return t * t * (3 - 2 * t)


def arch(left: float, right: float, spring: float, crown: float, pieces: int = 10) -> list[Flat]:
    """Half an ellipse from left to right, as (distance, height) pairs for a profile."""
    angles = [math.pi * i / pieces for i in range(pieces + 1)]
    return [(left + (right - left) * (1 - math.cos(a)) / 2, spring + (crown - spring) * math.sin(a)) for a in angles]


class Model:
    def __init__(self) -> None:
        self.vertices: list[Point] = []
        self.parts: dict[str, list[list[int]]] = {}
        self.origin: Point = (0, 0, 0)  # Added to all that follows.
        self._faces: list[list[int]] = []

    def part(self, name: str) -> None:
        """What follows belongs to the OBJ object of this name."""
        self._faces = self.parts.setdefault(name, [])

    def _add(self, points: Sequence[Point], faces: Sequence[Sequence[int]]) -> None:
        first = len(self.vertices) + 1
        self.vertices += [(x + self.origin[0], y + self.origin[1], z + self.origin[2]) for x, y, z in points]
        self._faces += [[first + corner for corner in face] for face in faces]

    def loft(self, rings: Sequence[Sequence[Point]]) -> None:
        """A solid through outlines that have equally many corners. It faces outward however they are wound."""
        size = len(rings[0])
        points = [point for ring in rings for point in ring]
        faces = [list(range(size - 1, -1, -1)), list(range(len(points) - size, len(points)))]
        for low in range(0, len(points) - size, size):
            faces += [[low + i, low + (i + 1) % size, low + size + (i + 1) % size, low + size + i] for i in range(size)]
        volume = sum(triple_product(points[f[0]], points[b], points[c]) for f in faces for b, c in pairwise(f[1:]))
        self._add(points, faces if volume > 0 else [face[::-1] for face in faces])

    def prism(self, outline: Sequence[Flat], bottom: float, top: float) -> None:
        self.loft([[(x, y, z) for x, z in outline] for y in (bottom, top)])

    def box(self, low: Flat, high: Flat, bottom: float, top: float) -> None:
        self.prism([low, (high[0], low[1]), high, (low[0], high[1])], bottom, top)

    def lathe(self, center: Flat, profile: Sequence[Flat], sides: int = 10, turn: float = 0.5) -> None:
        """A round solid, from (radius, height) pairs."""
        self.loft([[(x, y, z) for x, z in circle(center, radius, sides, turn)] for radius, y in profile])

    def extrude(self, start: Flat, toward: Flat, width: float, profile: Sequence[Flat]) -> None:
        """A solid whose side view, along the line from `start`, is an outline of (distance, height) pairs."""
        length = math.dist(start, toward)
        dx, dz = (toward[0] - start[0]) / length, (toward[1] - start[1]) / length
        sides = (-width / 2, width / 2)
        self.loft([[(start[0] + dx * d - dz * s, y, start[1] + dz * d + dx * s) for d, y in profile] for s in sides])

    def wall(self, a: Flat, b: Flat, width: float, bottom: float, top: float) -> None:
        length = math.dist(a, b)
        self.extrude(a, b, width, [(0, bottom), (length, bottom), (length, top), (0, top)])

    def stairs(self, foot: Flat, head: Flat, width: float, bottom: float, top: float) -> None:
        steps = round((top - bottom) / 0.2)
        run, rise = math.dist(foot, head) / steps, (top - bottom) / steps
        profile = [(i * run, bottom + (i + up) * rise) for i in range(steps) for up in (0, 1)]
        self.extrude(foot, head, width, profile + [(steps * run, top), (steps * run, bottom)])

    def ground(self, size: float, cells: int, height: Callable[[float, float], float], base: float) -> None:
        """A square of rolling ground from the origin, closed by sides and a floor at height `base`."""
        step, row = size / cells, cells + 1
        points = [(i * step, height(i * step, j * step), j * step) for j in range(row) for i in range(row)]
        corners = [j * row + i for j in range(cells) for i in range(cells)]
        faces = [face for k in corners for face in ([k, k + row, k + row + 1], [k, k + row + 1, k + 1])]
        rim = [*range(cells), *range(cells, row * row - 1, row), *range(row * row - 1, cells * row, -1)]
        rim += range(cells * row, 0, -row)
        below = len(points)
        points += [(points[k][0], base, points[k][2]) for k in rim] + [(size / 2, base, size / 2)]
        for i, corner in enumerate(rim):
            after = (i + 1) % len(rim)
            faces += [[corner, rim[after], below + after, below + i], [below + i, below + after, len(points) - 1]]
        self._add(points, faces)

    def fir(self, at: Flat, ground: float, size: float = 1) -> None:
        """Its boughs are too steep to stand on, and high enough to walk under."""
        self.lathe(at, [(0.22 * size, ground - 0.5), (0.16 * size, ground + 2.2)], 6)
        for radius, low, high in ((1.25, 0, 2.0), (0.9, 1.1, 2.9)):
            self.lathe(at, [(radius * size, ground + 2.1 + low * size), (0.02, ground + 2.1 + high * size)], 7)

    def triangle_count(self) -> int:
        return sum(len(face) - 2 for faces in self.parts.values() for face in faces)

    def obj(self) -> str:
        lines = ["# Made by scripts/make-levels."]
        lines += [f"v {number(x)} {number(y)} {number(z)}" for x, y, z in self.vertices]
        for name, faces in self.parts.items():
            lines += [f"o {name}"] + ["f " + " ".join(map(str, face)) for face in faces]
        return "\n".join(lines) + "\n"
