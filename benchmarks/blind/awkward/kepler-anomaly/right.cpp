#include <cmath>
#include <cstdio>

int main() {
    long double e, m, lo = 0, hi = 7;
    scanf("%Lf %Lf", &e, &m);
    for (int i = 0; i < 100; i++) {
        long double x = (lo + hi) / 2;
        (x - e * sinl(x) < m ? lo : hi) = x;
    }
    printf("%.17g\n", (double)lo);
}
