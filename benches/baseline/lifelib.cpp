// Steps Conway's Life on the open plane with lifelib's tile engine.
// Usage: lifelib PATTERN.rle STEPS. Its last line has the seconds of stepping alone, and the population.
#include <chrono>
#include <fstream>
#include <iostream>
#include <string>

#include "upattern.h"

// The taller tile needs AVX-512.
#ifdef __AVX512F__
using World = apg::upattern<apg::VTile44, 28, 44>;
#else
using World = apg::upattern<apg::VTile28, 28>;
#endif

int main(int count, char **arguments) {
    if (count != 3) {
        std::cerr << "usage: lifelib PATTERN.rle STEPS\n";
        return 2;
    }
    std::ifstream file(arguments[1]);
    std::string cells;
    for (std::string line; std::getline(file, line);) {
        if (line[0] != '#' && line[0] != 'x') {
            cells += line;
        }
    }
    World world;
    world.insertPattern(cells);

    const auto start = std::chrono::steady_clock::now();
    world.advance(0, 0, std::stoull(arguments[2]));
    const int population = world.totalPopulation();
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    std::cout << seconds.count() << ',' << population << '\n';
}
