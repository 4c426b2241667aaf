def simulate(pattern, count_neighbors, birth, survival):
    """Runs one pattern, and returns its initial and final populations and the step at which it died."""
    digits = [int(digit) for digit in f"{pattern:0{BOX * BOX}b}"]
    board = np.zeros((HEIGHT, WIDTH), dtype=np.uint8)
    board[:BOX, :BOX] = np.reshape(digits, (BOX, BOX))
    died_at = 0
    for step in range(1, STEPS + 1):
        neighbors = count_neighbors(board)
        board = np.where(board, np.isin(neighbors, survival), np.isin(neighbors, birth))
        board = board.astype(np.uint8)
        if pattern and not died_at and not board.any():
            died_at = step
    return sum(digits), board.sum(), died_at


def check(table, count_neighbors, birth, survival):
    """Simulates a random sample of the table's rows, and stops with an error if any differs."""
    for row in np.random.default_rng(1).permutation(len(table["pattern"]))[:SAMPLE]:
        pattern = int(table["pattern"][row])
        expected = tuple(table[column][row] for column in ["initial", "final", "died_at"])
        assert simulate(pattern, count_neighbors, birth, survival) == expected, pattern
