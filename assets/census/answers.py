import base64
import zlib

import matplotlib.pyplot as plt
import numpy as np

FATES = ["died", "still", "oscillating", "travelling", "changing"]
COLUMNS = ["pattern", "weight", "initial", "final", "died_at", "fate", "period"]


def load(name):
    """One task's table, as an array for each column. A died_at or a period of 0 means none."""
    numbers = np.frombuffer(zlib.decompress(base64.b64decode(DATA[name])), dtype="<i8")
    table = dict(zip(COLUMNS, numbers.reshape(len(COLUMNS), -1)))
    table["pattern"] = np.cumsum(table["pattern"])  # stored as differences, which pack better
    return table


def percent(table, chosen):
    """The share of patterns in the chosen rows. Only all of them is 100%, and only none 0%."""
    share = table["weight"][chosen].sum() / table["weight"].sum()
    return f"{100 * share if share in (0, 1) else np.clip(100 * share, 0.01, 99.99):.2f}%"


def report(table, chosen, verb):
    print(f"{percent(table, chosen)} {verb}: {table['weight'][chosen].sum():,} of {table['weight'].sum():,}")


def mean_steps_to_die(table):
    died = table["died_at"] > 0
    if not died.any():
        return "nothing died"
    return f"{np.average(table['died_at'][died], weights=table['weight'][died]):.2f}"


def histogram(table, column, title, label):
    """Bars of one round width. A final population of 0 has a bar to itself."""
    rows = table[column] >= (1 if column == "died_at" else 0)
    values, weights = table[column][rows], table["weight"][rows]
    _, axes = plt.subplots(figsize=(7, 3.5), layout="constrained")
    axes.set(title=f"{title}: {label.lower()}", xlabel=label, ylabel="Patterns")
    if len(values) == 0:
        axes.set(xticks=[], yticks=[])
        axes.text(0.5, 0.5, "Nothing died.", ha="center")
    else:
        widths = (digit * 10**power for power in range(19) for digit in (1, 2, 5))
        width = next(width for width in widths if values.max() <= 25 * width)
        heights = np.bincount(-(-values // width), weights)
        names = ["0"] + [f"{top}" if width == 1 else f"{top - width + 1}–{top}" for top in width * np.arange(1, len(heights))]
        first = 1 if column == "died_at" else 0
        axes.bar(names[first:], heights[first:], color="#c8472b" if column == "died_at" else "#12906b")
        axes.tick_params(axis="x", rotation=0 if width == 1 else 90)
    plt.show()


def fates(table):
    for code, name in enumerate(FATES):
        print(f"{name:12}{table['weight'][table['fate'] == code].sum():>12,}")


def records(table):
    """A tie goes to the pattern with the fewest cells, then the lowest number."""
    periods = np.where(table["fate"] == FATES.index("oscillating"), table["period"], 0)
    for title, figures in [("Longest to die", table["died_at"]), ("Largest", table["final"]), ("Longest period", periods)]:
        best = np.lexsort((table["pattern"], table["initial"], -figures))[0]
        if figures[best] > 0:
            print(f"{title}: {figures[best]:,}, pattern {table['pattern'][best]}")
