#include <cstdio>

int main() {
    int n;
    double cost, c[12];
    scanf("%d %lf", &n, &cost);
    for (int i = 0; i < n; i++) scanf("%lf", &c[i]);
    double lo = 0, hi = 64;  // bounds on the discount factor 1/(1+r)
    for (int it = 0; it < 100; it++) {
        double v = (lo + hi) / 2, s = 0;
        for (int i = n - 1; i >= 0; i--) s = (s + c[i]) * v;
        (s < cost ? lo : hi) = v;
    }
    printf("%.9f\n", 1 / lo - 1);
}
