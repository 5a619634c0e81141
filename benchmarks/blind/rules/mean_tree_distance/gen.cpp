#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>
#include <vector>

int main(int argc, char** argv) {
    std::mt19937 rng(argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 0);
    auto between = [&](int lo, int hi) { return std::uniform_int_distribution<int>(lo, hi)(rng); };
    int n = between(2, 25);
    std::vector<int> name(n);
    std::iota(name.begin(), name.end(), 1);
    std::shuffle(name.begin(), name.end(), rng);
    std::vector<std::pair<int, int>> roads;
    for (int i = 1; i < n; i++) roads.emplace_back(name[i], name[between(0, i - 1)]);
    std::shuffle(roads.begin(), roads.end(), rng);
    std::printf("%d\n", n);
    for (auto road : roads) {
        if (between(0, 1)) std::swap(road.first, road.second);
        std::printf("%d %d %.1f\n", road.first, road.second, between(0, 200) / 10.0);
    }
}
