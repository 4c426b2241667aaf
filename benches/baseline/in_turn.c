/* The model that Agents.jl compares frameworks on, with the care of city.c: walls, and turns in a fresh order.
 *   cc -O3 -march=native in_turn.c -o in_turn && ./in_turn SIDE RESIDENTS MIN_ALIKE RADIUS STEPS RUNS
 * Prints the seconds that a run takes, and the mean similarity at the end. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static uint64_t state;
static uint32_t below(uint32_t n) {
    uint64_t z = (state += 0x9e3779b97f4a7c15ull);
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9ull;
    z = (z ^ z >> 27) * 0x94d049bb133111ebull;
    return (unsigned __int128)(z ^ z >> 31) * n >> 64;
}

/* The grid has a margin of empty cells, so that counting needs no test for walls. */
static uint8_t *grid;
static int side, radius, stride;

static int count(int house, int colour) {
    int found = 0;
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++) found += grid[house + dy * stride + dx] == colour;
    return found;
}

static int any_empty(void) {
    int house;
    do house = (radius + below(side)) * stride + radius + below(side); while (grid[house]);
    return house;
}

int main(int argc, char **argv) {
    if (argc != 7) return fputs("usage: in_turn SIDE RESIDENTS MIN_ALIKE RADIUS STEPS RUNS\n", stderr), 2;
    side = atoi(argv[1]), radius = atoi(argv[4]), stride = side + 2 * radius;
    int residents = atoi(argv[2]), min_alike = atoi(argv[3]), steps = atoi(argv[5]), runs = atoi(argv[6]);
    int *homes = malloc(residents * sizeof(int));
    grid = malloc(stride * stride);
    double similarity = 0;
    clock_t began = clock();
    for (int run = 0; run < runs; run++) {
        state = run * 0x632be59bd9b4e019ull + 1;
        memset(grid, 0, stride * stride);
        for (int i = 0; i < residents; i++) grid[homes[i] = any_empty()] = 1 + i % 2;
        for (int step = 0, moves = 1; step < steps && moves; step++) {
            moves = 0;
            for (int i = residents - 1; i > 0; i--) {
                int j = below(i + 1), held = homes[i];
                homes[i] = homes[j], homes[j] = held;
            }
            for (int i = 0; i < residents; i++) {
                int from = homes[i];
                if (count(from, grid[from]) > min_alike) continue;
                grid[homes[i] = any_empty()] = grid[from], grid[from] = 0, moves++;
            }
        }
        double sum = 0, with_neighbours = 0;
        for (int i = 0; i < residents; i++) {
            int alike = count(homes[i], grid[homes[i]]) - 1, occupied = alike + count(homes[i], 3 - grid[homes[i]]);
            if (occupied) with_neighbours++, sum += (double)alike / occupied;
        }
        similarity += sum / with_neighbours;
    }
    printf("%.9f,%.6f\n", (double)(clock() - began) / CLOCKS_PER_SEC / runs, similarity / runs);
}
