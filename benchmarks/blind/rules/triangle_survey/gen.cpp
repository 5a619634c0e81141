#include <cstdio>
#include <cstdlib>
#include <random>

int main(int argc, char** argv) {
    std::mt19937_64 rng(argc > 1 ? std::atoll(argv[1]) : 1);
    int tests = rng() % 8 + 1;
    std::printf("%d\n", tests);
    while (tests--) {
        int a, b, c;
        do {
            a = rng() % 300 + 1;
            b = rng() % 300 + 1;
            c = rng() % 300 + 1;
        } while (a + b <= c || a + c <= b || b + c <= a);
        std::printf("%.1f %.1f %.1f\n", a / 10.0, b / 10.0, c / 10.0);
    }
}
