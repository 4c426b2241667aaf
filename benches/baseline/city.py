"""The classic city in Mesa, under the same rules as ours.

    python city.py RUNS STEPS

Prints the seconds that a run takes, leaving out the imports, and the mean similarity at the end.
"""

import sys
import time
from statistics import mean

from mesa import Agent, Model
from mesa.space import SingleGrid

SIDE = 50


class Resident(Agent):
    def __init__(self, model: Model, colour: int) -> None:
        super().__init__(model)
        self.colour = colour

    def tally(self) -> tuple[int, int]:
        neighbours = self.model.grid.get_neighbors(self.pos, moore=True)
        return sum(other.colour == self.colour for other in neighbours), len(neighbours)

    def is_unhappy(self) -> bool:
        alike, occupied = self.tally()
        return alike < 1 or alike * 100 < 30 * occupied


class City(Model):
    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        self.grid = SingleGrid(SIDE, SIDE, torus=True)
        houses = [(x, y) for y in range(SIDE) for x in range(SIDE)]
        for index, house in enumerate(self.random.sample(houses, len(houses) * 4 // 5)):
            self.grid.place_agent(Resident(self, index % 2), house)

    def step(self) -> None:
        movers = [resident for resident in self.agents if resident.is_unhappy()]
        for resident in sorted(movers, key=lambda resident: resident.pos[::-1]):
            self.grid.move_to_empty(resident)
        self.running = bool(movers)

    def similarity(self) -> float:
        tallies: list[tuple[int, int]] = [resident.tally() for resident in self.agents]
        return mean(alike / occupied for alike, occupied in tallies if occupied)


def run(seed: int, steps: int) -> float:
    city = City(seed)
    while city.running and city.steps < steps:
        city.step()
    return city.similarity()


runs, steps = map(int, sys.argv[1:])
began = time.perf_counter()
similarity = mean(run(seed, steps) for seed in range(runs))
print((time.perf_counter() - began) / runs, similarity)
