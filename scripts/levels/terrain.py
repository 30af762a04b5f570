"""Hills, a riverbed with a bridge, and a table mountain that has one way up."""

import math
import random

from .shapes import Model, Scene, arch, smoothstep

SIZE = 66
MESA = (44, 19)
MESA_TOP = 9.0
BRIDGE_X = 20


def river_z(x: float) -> float:
    return 46 + 3 * math.sin((x - BRIDGE_X) / 11) ** 3


def height(x: float, z: float) -> float:
    hills = 1.3 * math.sin(x / 7.5) * math.cos(z / 9 + 1) + 0.35 * math.sin(x / 3.1 + z / 4.3)
    hills += 5 * math.exp(-(math.dist((x, z), (9, 11)) ** 2) / 110)
    from_river = abs(z - river_z(x))
    land = hills * smoothstep(6, 13, from_river) - 2 * (1 - smoothstep(0.5, 6, from_river))
    # The cliff around the mesa eases into a long slope toward the west.
    angle = math.atan2(z - MESA[1], x - MESA[0])
    reach = 4.5 + 19 * (1 - smoothstep(0.25, 0.95, math.pi - abs(angle)))
    rim = 8.5 + 0.9 * math.sin(3 * angle)
    return land + (MESA_TOP - land) * (1 - smoothstep(rim, rim + reach, math.dist((x, z), MESA)))


def spot(x: float, z: float) -> list[float]:
    return [x, round(height(x, z), 2), z]


def highlands() -> tuple[Model, Scene]:
    model, chance = Model(), random.Random(5)
    model.part("ground")
    model.ground(SIZE, 48, height, -4)
    model.part("bridge")
    deck = [(14 * (1 - i / 8), -0.05 + 0.9 * math.sin(math.pi * i / 8)) for i in range(9)]
    model.extrude((BRIDGE_X, 39), (BRIDGE_X, 53), 3, [(0, -2.5), *arch(3.5, 10.5, -2.5, 0.35), (14, -2.5), *deck])
    model.part("stones")
    for i in range(7):
        at = (MESA[0] + 4.5 * math.cos(i * math.tau / 7), MESA[1] + 4.5 * math.sin(i * math.tau / 7))
        model.lathe(at, [(0.7, MESA_TOP - 0.3), (0.55, MESA_TOP + 2), (0.2, MESA_TOP + 2.8)], 5, chance.random())
    model.part("trees")
    trees: list[tuple[float, float]] = []
    while len(trees) < 34:
        at = (chance.uniform(2, SIZE - 2), chance.uniform(2, SIZE - 2))
        open_ground = abs(at[1] - river_z(at[0])) > 8 and math.dist(at, MESA) > 15.5
        if open_ground and all(math.dist(at, other) > 3.5 for other in trees):
            trees.append(at)
            model.fir(at, height(*at), chance.uniform(0.8, 1.3))
    return model, {
        "title": "Highlands",
        "description": "Terrain with cliffs, a muddy riverbed and a bridge. Mud costs eight times as much as dry"
        " ground. Change the slope limit in the Bake tab to open and close ways up.",
        "settings": {"slope": 38, "min_island": 4},
        "areas": [{"name": "mud", "center": [SIZE / 2, -1.8, 46], "size": [SIZE, 1.6, 15], "cost": 8}],
        "query": {"from": spot(38, 58), "to": spot(*MESA)},
    }
