"""The model of in_turn.c in Mesa.

    python in_turn.py SIDE RESIDENTS MIN_ALIKE RADIUS STEPS RUNS

Prints the seconds that a run takes, leaving out the imports, and the mean similarity at the end.
"""

import sys
import time
from statistics import mean

from mesa import Agent, Model
from mesa.space import SingleGrid

SIDE, RESIDENTS, MIN_ALIKE, RADIUS, STEPS, RUNS = map(int, sys.argv[1:])


class Resident(Agent):
    def __init__(self, model: Model, colour: int) -> None:
        super().__init__(model)
        self.colour = colour

    def tally(self) -> tuple[int, int]:
        neighbours = self.model.grid.get_neighbors(self.pos, moore=True, radius=RADIUS)
        return sum(other.colour == self.colour for other in neighbours), len(neighbours)

    def step(self) -> None:
        if self.tally()[0] < MIN_ALIKE:
            self.model.grid.move_to_empty(self)
            self.model.running = True


class City(Model):
    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        self.grid = SingleGrid(SIDE, SIDE, torus=False)
        houses = [(x, y) for y in range(SIDE) for x in range(SIDE)]
        for index, house in enumerate(self.random.sample(houses, RESIDENTS)):
            self.grid.place_agent(Resident(self, index % 2), house)

    def step(self) -> None:
        self.running = False
        self.agents.shuffle_do("step")


def run(seed: int) -> float:
    city = City(seed)
    while city.running and city.steps < STEPS:
        city.step()
    tallies: list[tuple[int, int]] = [resident.tally() for resident in city.agents]
    return mean(alike / occupied for alike, occupied in tallies if occupied)


began = time.perf_counter()
similarity = mean(run(seed) for seed in range(RUNS))
print(f"{(time.perf_counter() - began) / RUNS},{similarity}")
