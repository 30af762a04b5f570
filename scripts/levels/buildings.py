"""Buildings of several storeys: one to look into, and a city of them."""

import math
import random
from collections.abc import Sequence
from itertools import pairwise

from .shapes import Flat, Model, Scene, circle, smoothstep

STOREY = 3.2
SLAB = 0.25
BLOCK = 50


def pierced_wall(model: Model, a: Flat, b: Flat, floor: float, doors: Sequence[Flat] = ()) -> None:
    """One storey high. Each door is its middle, measured from `a`, and its width."""
    profile = [(0.0, floor)]
    for middle, width in doors:
        left, right = middle - width / 2, middle + width / 2
        profile += [(left, floor), (left, floor + 2.3), (right, floor + 2.3), (right, floor)]
    length, top = math.dist(a, b), floor + STOREY - SLAB
    model.extrude(a, b, 0.25, profile + [(length, floor), (length, top), (0, top)])


def flight_and_ceiling(model: Model, storey: int, width: float, depth: float) -> None:
    """Stairs along the back wall, at alternate ends, and the slab above with a well for them."""
    floor = storey * STOREY
    foot, head = (8.0, 2.6) if storey % 2 else (width - 8, width - 2.6)
    model.part("stairs")
    model.stairs((foot, 1.35), (head, 1.35), 2.2, floor, floor + STOREY)
    left, right = sorted((foot, head))
    well = [(left, 0), (left, 2.45), (right, 2.45), (right, 0)]
    model.part(f"floor_{storey + 1}")
    model.prism([(0, 0), *well, (width, 0), (width, depth), (0, depth)], floor + STOREY - SLAB, floor + STOREY)


def offices() -> tuple[Model, Scene]:
    """Open in front, and each ceiling set back from the floor below it, so that all storeys show."""
    model = Model()
    width = 26
    model.part("floor_0")
    model.box((-0.5, -0.5), (width + 3, 24), -0.8, 0)
    for storey, (depth, ceiling) in enumerate(((20, 15), (15, 10), (10, 5.4))):
        floor = storey * STOREY
        flight_and_ceiling(model, storey, width, ceiling)
        model.part("walls")
        pierced_wall(model, (0, 0.125), (width, 0.125), floor)
        pierced_wall(model, (0.125, 0.25), (0.125, ceiling), floor)
        pierced_wall(model, (width - 0.125, 0.25), (width - 0.125, ceiling), floor, [(3.6, 1.6)])
        pierced_wall(model, (0.25, 5.2), (width - 0.25, 5.2), floor, [(4, 1.6), (12.75, 0.9), (21.5, 1.6)])
        for x in (8.7, 17.3):
            pierced_wall(model, (x, 5.325), (x, depth - 0.2), floor, [(depth - 7.5, 1.6)])
        model.part("desks")
        for x in (2, 13.5, 19.5):
            model.box((x, depth - 3.4), (x + 2.6, depth - 2.85), floor, floor + 0.75)
        model.part("railings")
        rails = [(0.08, ceiling), (0.08, depth - 0.08), (10.5, depth - 0.08)]
        for line in (rails, [(12.5, depth - 0.08), (width - 0.08, depth - 0.08), (width - 0.08, ceiling)]):
            for a, b in pairwise(line):
                model.wall(a, b, 0.16, floor, floor + 0.7)
    model.part("trees")
    for at in ((1.5, 22.3), (27.3, 22), (27.6, 12)):
        model.fir(at, 0, 0.8)
    start, goal = [21, 0, 22.3], [14, 3 * STOREY, 3]
    return model, {
        "title": "Offices",
        "description": "Three storeys and a roof, joined by stairs at alternate ends. Press X to look inside. In the"
        " Bake tab, choose the cart, which takes neither stairs nor narrow doors.",
        "profiles": [{"name": "Cart", "settings": {"radius": 0.6, "height": 1.2, "climb": 0.1}}],
        "areas": [{"name": "office door", "center": [21.75, 1.15, 5.2], "size": [1.6, 2.3, 0.25], "door": True}],
        "links": [{"kind": "drop", "from": [11.5, STOREY, 14.3], "to": [11.5, 0, 16.4], "two_way": False}],
        "checks": [
            {"name": "Street to roof", "from": start, "to": goal, "expect": "reached"},
            {"name": "No carts on the roof", "from": start, "to": goal, "expect": "unreachable", "profile": "Cart"},
        ],
        "query": {"from": start, "to": goal},
    }


def city_ground(x: float, z: float) -> float:
    """Rolling streets, and level ground under the building in the middle of each block."""

    def hills(u: float, v: float) -> float:
        return 2.5 * math.sin(u / 70) * math.cos(v / 55) + 0.25 * math.sin(u / 9 + v / 13)

    middle = [(along // BLOCK + 0.5) * BLOCK for along in (x, z)]
    street = smoothstep(17, 24, max(abs(x - middle[0]), abs(z - middle[1])))
    return hills(*middle) * (1 - street) + hills(x, z) * street


def city_building(model: Model, storeys: int, chance: random.Random) -> None:
    side = 30
    for storey in range(storeys):
        floor = storey * STOREY
        flight_and_ceiling(model, storey, side, side)
        model.part("walls")
        entrance = [(chance.uniform(8, 12), 3)] if storey == 0 else []
        pierced_wall(model, (0, 0.125), (side, 0.125), floor)
        pierced_wall(model, (0, side - 0.125), (side, side - 0.125), floor, entrance)
        for x in (0.125, side - 0.125):
            pierced_wall(model, (x, 0.25), (x, side - 0.25), floor, entrance)
        doors = [(chance.uniform(3, 11), 2.4), (chance.uniform(18, 26), 2.4)]
        pierced_wall(model, (0.25, 15), (side - 0.25, 15), floor, doors)
        pierced_wall(model, (15, 15.125), (15, side - 0.25), floor, [(chance.uniform(3, 11), 2.4)])
        for at in circle((15, 15), 11, 4):
            model.lathe(at, [(0.4, floor), (0.4, floor + STOREY - SLAB)], 12)


def city(blocks: int, agents: int) -> tuple[Model, Scene]:
    model, chance, size = Model(), random.Random(1), blocks * BLOCK
    model.part("ground")
    model.ground(size, size, city_ground, -5)
    for x, z in ((i * BLOCK + 10, j * BLOCK + 10) for i in range(blocks) for j in range(blocks)):
        model.origin = (x, city_ground(x + 15, z + 15), z)
        city_building(model, chance.randint(2, 6), chance)
        model.origin = (0, 0, 0)
        model.part("trees")
        for along in range(1, 30, 4):
            for at in ((x + along, z - chance.uniform(3, 5)), (x - chance.uniform(3, 5), z + along)):
                model.fir(at, city_ground(*at), chance.uniform(0.9, 1.4))

    def in_a_street() -> list[float]:
        across, along = chance.randrange(blocks) * BLOCK + chance.uniform(1, 4), chance.uniform(1, size - 1)
        x, z = (across, along) if chance.random() < 0.5 else (along, across)
        return [round(x, 2), round(city_ground(x, z), 2), round(z, 2)]

    corners = [[at, round(city_ground(at, at), 2), at] for at in (2, size - 2)]
    return model, {
        "title": "City",
        "description": f"{size} m of rolling streets, and buildings of two to six storeys.",
        "query": {"from": corners[0], "to": corners[1]},
        "agents": [{"position": in_a_street(), "goal": in_a_street()} for _ in range(agents)],
    }
