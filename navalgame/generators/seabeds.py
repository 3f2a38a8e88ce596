"""The shapes of generated waters, free of any grid.

A seabed gives the depth at a point, roughly as its distance from the shore: positive in water and negative on land.
Lengths are in cells, from the centre of the top left one.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from random import Random

from attrs import frozen

from navalgame.generators.noise import Noise, ease

Seabed = Callable[[float, float], float]
_FAR = 6.0  # from the shore; nothing depends on distances beyond this


def open_sea(random: Random, width: float, height: float) -> Seabed:
    """Lays deep water, with a distant headland in one corner and a few banks and islets out of the way."""
    span = min(width, height)
    if span < 6:
        return lambda x, y: _FAR
    radius = 0.2 * span + 1
    across = random.choice((random.uniform(0.1, 0.35), random.uniform(0.65, 0.9))) * width
    north = random.random() < 0.5
    islands = [_Island(across, -0.35 * radius if north else height + 0.35 * radius, radius, 2.0, 0.0)]
    for _ in range(max(1, round(width * height / 500))):
        off_edge = random.uniform(0.08, 0.22) * height
        x, y = random.uniform(0.25, 0.75) * width, height - off_edge if north else off_edge
        islands.append(_Island(x, y, random.uniform(-0.2, 1.0), random.uniform(1.2, 2.0), random.uniform(-0.6, 0.6)))
    return _around(islands, Noise(random, max(3.5, span / 6)), 0.9 + span / 40)


def river(random: Random, width: float, height: float) -> Seabed:
    """Lays a channel that winds from west to east, wider at some reaches, with towheads in the widest."""
    half = min(1.6 + 0.09 * height, 8.0)
    swing = max(0.0, min(height / 2 - half - 0.6, 3.2 * half, 0.2 * width))
    course = _course(random, height / 2, swing, max(4.6 * swing, 6.5 * half) * random.uniform(1.0, 1.25))
    breadth, rough = Noise(random, 2.5 * half), Noise(random, 3.5)
    channel = _channel(width, course, lambda x: half * (1 + 0.3 * breadth(x)))
    count = int(width / (7 * half) + random.random()) if half >= 2.9 else 0
    places = [(number + random.uniform(0.3, 0.7)) / count * width for number in range(count)]
    towheads = [_Island(x, course(x), 0.2 * half, 2.0, math.atan(course(x + 0.5) - course(x - 0.5))) for x in places]

    def seabed(x: float, y: float) -> float:
        depth = channel(x, y) + 0.45 * rough(x, y)
        for towhead in towheads:  # the river parts around each
            off = towhead.distance(x, y)
            depth = min(depth + 0.4 * half * ease(1.4 - off / (1.6 * half)), 1.7 * off)
        return depth

    return seabed


def estuary(random: Random, width: float, height: float) -> Seabed:
    """Lays a river that opens to the sea between sandbanks."""
    narrow, mouth = min(1.3 + 0.05 * height, 6.0), random.uniform(0.72, 0.85) * width + 1
    bends = _course(random, 0, min(0.16 * height, 0.09 * width), random.uniform(0.4, 0.55) * width + 5)
    source = height / 2 + random.uniform(-0.1, 0.1) * height
    coast, banks = Noise(random, max(4.0, height / 5)), Noise(random, max(2.6, height / 9))
    sea_to_west = random.random() < 0.5

    def course(x: float) -> float:
        return source + bends(x) * (1 - 0.7 * ease(x / mouth))

    def seabed(x: float, y: float) -> float:
        x = width - x if sea_to_west else x
        seaward = x / mouth
        half = narrow + 0.24 * height * seaward**2 + 0.3 * height * seaward**6
        flare = (0.2 + 1.8 * seaward**4) * height / mouth
        depth = (half - abs(y - course(x))) / math.hypot(1, 0.7 * flare)
        depth += (0.5 + ease(seaward) * (0.8 + height / 22)) * coast(x, y)
        on_bar = ease(1.6 - abs(seaward - 0.78) / 0.25) * ease(abs(y - course(x)) / narrow)
        return min(depth, 0.2) if on_bar * banks(x / 2.2, y) > 0.2 else depth

    return seabed


def archipelago(random: Random, width: float, height: float) -> Seabed:
    """Islands large and small, with sounds between them and sea room at either end."""
    largest = min(1.0 + min(width, height) / 11, 7.0)
    trend = random.uniform(0, math.pi)
    islands: list[_Island] = []
    tries = 40 + round(width * height / largest**2)
    for attempt in range(tries):
        radius = 0.55 + (largest - 0.55) * (1 - attempt / tries) ** 2 * random.uniform(0.6, 1.0)
        x, y = random.uniform(0.2, 0.8) * width, random.uniform(-0.04, 1.04) * height
        clear = all(math.hypot(x - i.x, y - i.y) > 1.25 * (radius + i.radius) + 1.6 + 0.6 * largest for i in islands)
        if clear and min(x, width - x) > 1.3 * radius + 2.5:
            islands.append(_Island(x, y, radius, random.uniform(1.1, 1.9), trend + random.uniform(-0.5, 0.5)))
    return _around(islands, Noise(random, 1.5 + largest), 0.4 + 0.3 * largest)


@frozen
class _Island:
    x: float
    y: float
    radius: float  # at 0 or less, only a shoal
    stretch: float  # its length over its breadth
    heading: float  # of its length, in radians

    def distance(self, x: float, y: float) -> float:
        """Measures from its shore, and is negative inland."""
        east, south, cos, sin = x - self.x, y - self.y, math.cos(self.heading), math.sin(self.heading)
        along, across = east * cos + south * sin, south * cos - east * sin
        return math.sqrt(along * along / self.stretch + across * across * self.stretch) - self.radius


def _around(islands: list[_Island], rough: Noise, roughness: float) -> Seabed:
    block = 8
    near: defaultdict[tuple[float, float], list[_Island]] = defaultdict(list)
    for island in islands:
        reach = math.ceil(1.5 * (island.radius + roughness + 2) / block)
        for col in range(-reach, reach + 1):
            for row in range(-reach, reach + 1):
                near[island.x // block + col, island.y // block + row].append(island)

    def seabed(x: float, y: float) -> float:
        off = min((island.distance(x, y) for island in near[x // block, y // block]), default=math.inf)
        return min(_FAR, off + roughness * rough(x, y))

    return seabed


def _course(random: Random, middle: float, swing: float, wavelength: float) -> Callable[[float], float]:
    """Draws a meander whose bends differ in length and depth."""
    phase, drift, depth = random.uniform(0, math.tau), Noise(random, wavelength), Noise(random, wavelength)

    def course(x: float) -> float:
        wave = math.sin(phase + math.tau * x / wavelength + drift(x))
        return middle + swing * (0.85 + 0.25 * depth(x)) * math.sin(1.3 * wave)  # the second sine rounds the bends

    return course


def _channel(width: float, course: Callable[[float], float], half: Callable[[float], float]) -> Seabed:
    """Lays water within `half` of the course."""
    reach = 14
    stations = [(x, course(x), half(x)) for x in range(-reach, math.ceil(width) + reach + 1)]

    def seabed(x: float, y: float) -> float:
        near = stations[int(x) : int(x) + 2 * reach + 1]
        return max([breadth - math.hypot(x - east, y - south) for east, south, breadth in near])

    return seabed
