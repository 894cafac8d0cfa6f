"""The right answer to each query, found by relaxing every edge until nothing changes."""

import math
from dataclasses import replace
from itertools import pairwise

from layout import COMPASS, Point
from line import Arguments, Results
from world import Edge, World

TIE = 1e-9


def spread(edges: list[Edge], sources: list[Point], limit: float = math.inf) -> dict[Point, float]:
    """The least cost from a source to each point that is within the limit."""
    costs = dict.fromkeys(sources, 0.0)
    changed = True
    while changed:
        changed = False
        for edge in edges:
            cost = costs.get(edge.source, math.inf) + edge.cost
            if cost <= limit + TIE and cost < costs.get(edge.target, math.inf) - TIE:
                costs[edge.target] = cost
                changed = True
    return costs


def backwards(edges: list[Edge]) -> list[Edge]:
    return [replace(edge, source=edge.target, target=edge.source) for edge in edges]


def cheapest_arrivals(edges: list[Edge], costs: dict[Point, float], point: Point) -> list[Edge]:
    arrivals = [edge for edge in edges if edge.target == point and edge.source in costs]
    return [edge for edge in arrivals if abs(costs[edge.source] + edge.cost - costs[point]) < TIE]


def limit_of(options: Arguments) -> float:
    return float(options.get("max_cost", math.inf))


def overlaid(world: World, options: Arguments, start: Point | None = None) -> World:
    own = world.under(start) if start else []
    return replace(world, overlay={(x, y): mark for x, y, mark in options.groups("overlay", 3) if (x, y) not in own})


def only_path(edges: list[Edge], costs: dict[Point, float], end: Point) -> list[Edge] | None:
    """The cheapest path to `end`, or None if several tie."""
    path: list[Edge] = []
    while costs[end] > 0:
        arrivals = cheapest_arrivals(edges, costs, end)
        if len(arrivals) > 1:
            return None
        path.insert(0, arrivals[0])
        end = arrivals[0].source
    return path


def turns(path: list[Edge]) -> list[Edge]:
    """The edges that end at a turn, or at either end of a link or of a step across a seam."""

    def is_jump(edge: Edge) -> bool:
        return edge.link >= 0 or (edge.target[0] - edge.source[0], edge.target[1] - edge.source[1]) not in COMPASS

    return [a for a, b in pairwise(path) if a.direction != b.direction or is_jump(a) or is_jump(b)] + path[-1:]


def search(world: World, options: Arguments, start: Point, goals: list[Point], *, single: bool) -> Results:
    world = overlaid(world, options, start)
    if not world.entry_cost(start) and "leave_blocked_start" not in options:
        return {"status": "START_BLOCKED"}
    edges = world.edges(start)
    costs = spread(edges, [start], limit_of(options))
    ends_of = [world.ends(goal, options) for goal in goals]
    all_ends = {end for ends in ends_of for end in ends}
    status = "OK"
    ends = [end for end in all_ends if end in costs]
    if not ends and "closest" in options:
        status = "PARTIAL"
        reached = [point for point in costs if world.entry_cost(point)]
        gaps = {point: min(world.layout.squared_distance(point, goal) for goal in goals) for point in reached}
        ends = [point for point in reached if gaps[point] == min(gaps.values())]
    if not ends:
        if single and not all_ends and "adjacent" not in options and "goal_radius" not in options:
            return {"status": "GOAL_BLOCKED"}
        return {"status": "TOO_FAR" if all_ends & spread(edges, [start]).keys() else "NO_PATH"}

    cost = min(costs[end] for end in ends)
    results: Results = {"status": status, "cost": cost}
    end, *others = (end for end in ends if costs[end] < cost + TIE)
    if others:
        return results
    results["goal"] = next((number for number, served in enumerate(ends_of) if end in served), -1)
    results["end"] = end
    path = only_path(edges, costs, end)
    shape = options.get("shape", "SHAPE_CELLS")
    if shape in ("SHAPE_SMOOTH", "SHAPE_TAUT"):
        if is_bare(world) and start != end:
            results["points"] = [start, end]
    elif path is not None:
        kept = turns(path) if shape == "SHAPE_TURNS" else path
        results["points"] = [start] + [edge.target for edge in kept]
        if world.links:
            results["links"] = [-1] + [edge.link for edge in kept]
    return results


def is_bare(world: World) -> bool:
    """Whether the map is even ground with nothing on it, where any-angle paths are one segment."""
    plain_rules = not {"barriers", "wrap_x", "wrap_y"} & world.rules.keys()
    return plain_rules and len(set(world.cells.values())) == 1 and not world.links and not world.overlay


def field(world: World, options: Arguments) -> Results:
    world = overlaid(world, options)
    edges = backwards(world.edges())
    ends = [end for goal in options.points("goals") for end in world.ends(goal, options)]
    costs = spread(edges, ends, limit_of(options))

    def direction(point: Point) -> int | str:
        if not costs.get(point):
            return 255
        first, *others = cheapest_arrivals(edges, costs, point)
        return "*" if others else first.direction

    rows = [[(x, y) for x in range(world.layout.width)] for y in range(world.layout.height)]
    return {
        "status": "OK" if ends else "NO_PATH",
        "costs": [[costs.get(point, -1) for point in row] for row in rows],
        "directions": [[direction(point) for point in row] for row in rows],
    }


def movement_range(world: World, options: Arguments) -> Results:
    start = options.point("start")
    world = overlaid(world, options, start)
    if not world.entry_cost(start) and "leave_blocked_start" not in options:
        return {"status": "START_BLOCKED"}
    costs = spread(world.edges(start), [start], limit_of(options))
    points = sorted(filter(world.entry_cost, costs), key=lambda point: (round(costs[point], 6), point[::-1]))
    return {"status": "OK", "points": points, "costs": [costs[point] for point in points]}


def region(world: World, point: Point) -> Results:
    if not world.entry_cost(point):
        return {"status": "START_BLOCKED"}
    steps = [edge for edge in world.edges() if edge.link < 0]
    return {"status": "OK", "region": min(map(world.layout.points().index, spread(steps + backwards(steps), [point])))}


def sight(world: World, start: Point, goal: Point) -> Results:
    """Models only a clear line along a row or column of square cells, and bare maps."""
    if not world.entry_cost(start) or not world.entry_cost(goal):
        return {"status": "GOAL_BLOCKED" if world.entry_cost(start) else "START_BLOCKED"}
    if is_bare(world):
        return {"status": "OK"}
    dx = goal[0] - start[0]
    dy = goal[1] - start[1]
    assert not world.layout.is_hex and dx * dy == 0, "the model has no slanting sight"
    length = abs(dx + dy)
    points = [(start[0] + i * dx // length, start[1] + i * dy // length) for i in range(length + 1)]
    steps = {(edge.source, edge.target) for edge in world.edges() if edge.link < 0}
    return {"status": "OK" if all((a, b) in steps and (b, a) in steps for a, b in pairwise(points)) else "NO_PATH"}


def step(world: World, point: Point, direction: int) -> Results:
    targets = [world.layout.neighbour(point, way) for way in range(8)]
    targets += [(world.links[number][2], world.links[number][3]) for number in world.links_from(point)]
    target = targets[direction] if direction < len(targets) else None
    return {"status": "OK", "point": target} if target else {"status": "NO_PATH"}
