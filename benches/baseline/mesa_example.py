"""Runs the Schelling example that comes with Mesa, with its own defaults.

    python mesa_example.py STEPS RUNS

Prints the seconds that a run takes, leaving out the imports, and the mean similarity at the end.
"""

import sys
import time
from statistics import mean

from mesa.examples.basic.schelling.model import Schelling

STEPS, RUNS = map(int, sys.argv[1:])


def run(seed: int) -> float:
    city = Schelling(seed=seed)
    while city.running and city.steps < STEPS:
        city.step()
    shares: list[float] = []
    for resident in city.agents:
        alike = [other.type == resident.type for other in resident.cell.neighborhood.agents]
        if alike:
            shares.append(sum(alike) / len(alike))
    return mean(shares)


began = time.perf_counter()
similarity = mean(run(seed) for seed in range(RUNS))
print(f"{(time.perf_counter() - began) / RUNS},{similarity}")
