"""Scenes in which crowds tend to jam, and one with behavior trees."""

from .lessons import board
from .shapes import Flat, Model, Scene, circle

PLAY = " Press Space in the Crowd tab to play."


def spot(at: Flat) -> list[float]:
    return [round(at[0], 3), 0, round(at[1], 3)]


def swapping(a: Flat, b: Flat, columns: int, rows: int) -> list[Scene]:
    """Two blocks of agents, a meter apart, that change places."""
    offsets = [(i - (columns - 1) / 2, j - (rows - 1) / 2) for i in range(columns) for j in range(rows)]
    return [
        {"position": spot((start[0] + x, start[1] + z)), "goal": spot((goal[0] + x, goal[1] + z))}
        for start, goal in ((a, b), (b, a))
        for x, z in offsets
    ]


def door() -> tuple[Model, Scene]:
    model = board(22, 13)
    for near, far in ((0, 5.9), (7.1, 13)):
        model.box((10.85, near), (11.15, far), 0, 1.3)
    description = "Two crowds take turns at a door that is 1.2 m wide. Try it with the other kinds of avoidance."
    agents = swapping((4, 6.5), (18, 6.5), 3, 6)
    return model, {"title": "Crowd: door", "description": description + PLAY, "agents": agents}


def ring() -> tuple[Model, Scene]:
    model = Model()
    model.part("floor")
    model.lathe((0, 0), [(17, -0.6), (17, 0)], 48)
    agents = [{"position": spot((x, z)), "goal": spot((-x, -z))} for x, z in circle((0, 0), 15, 100)]
    description = "A hundred agents all head for the opposite side. They bear right, and the knot turns into a wheel."
    return model, {"title": "Crowd: circle", "description": description + PLAY, "agents": agents}


def crossing() -> tuple[Model, Scene]:
    model = board(36, 36)
    for x in (0, 22):
        for z in (0, 22):
            model.box((x, z), (x + 14, z + 14), 0, 0.9)
    agents = swapping((4, 18), (32, 18), 5, 6) + swapping((18, 4), (18, 32), 6, 5)
    description = "Four crowds meet where two streets cross. Show the congestion to see where they lose time."
    return model, {"title": "Crowd: crossing", "description": description + PLAY, "agents": agents}


def patrol() -> tuple[Model, Scene]:
    model = board(34, 24)
    for low, high in (((7, 6), (14, 10)), ((20, 6), (27, 10)), ((7, 14), (14, 18)), ((20, 14), (27, 18))):
        model.box(low, high, 0, 1.2)
    model.lathe((17, 12), [(1.1, 0), (1.1, 0.9)], 16)

    def when(test: str, target: str, distance: float, child: Scene) -> Scene:
        return {"type": "condition", "test": test, "target": target, "distance": distance, "children": [child]}

    def forever(*choices: Scene) -> Scene:
        return {"type": "repeat", "children": [{"type": "selector", "children": list(choices)}]}

    beat = [spot(at) for at in ((4, 3), (30, 3), (30, 21), (4, 21))]
    errand = [
        {"type": "move_to", "points": [spot((17, 9.5))]},
        {"type": "wait", "seconds": 2},
        {"type": "wander", "distance": 14, "count": 3},
    ]
    behaviors = {
        "guard": forever(
            when("near", "thief", 7, {"type": "follow", "target": "thief", "distance": 1.2}),
            {"type": "patrol", "points": beat, "seconds": 1},
        ),
        "thief": forever(
            {
                "type": "sequence",
                "children": [
                    {"type": "condition", "test": "near", "target": "guard", "distance": 4},
                    {"type": "flee", "target": "guard", "distance": 10},
                ],
            },
            {"type": "sequence", "children": errand},
        ),
        "dog": {"type": "follow", "target": "guard", "distance": 1.5},
        "stroll": {"type": "wander", "distance": 9, "seconds": 2},
    }
    agents: list[Scene] = [
        {"name": "guard", "position": spot((4, 4)), "behavior": "guard", "speed": 1.7},
        {"name": "thief", "position": spot((31, 12)), "behavior": "thief", "speed": 2.4},
        {"name": "dog", "position": spot((3, 6)), "behavior": "dog", "speed": 2.2, "radius": 0.18},
    ]
    agents += [{"position": spot(at), "behavior": "stroll", "speed": 1} for at in circle((17, 12), 2.6, 8)]
    description = "A guard patrols and chases a thief, who flees. Select an agent to watch its behavior tree."
    return model, {
        "title": "Crowd: patrol",
        "description": description + PLAY,
        "behaviors": [{"name": name, "root": root} for name, root in behaviors.items()],
        "agents": agents,
    }
