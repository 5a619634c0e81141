#include <cstdio>

int main() {
    double p, q;
    scanf("%lf %lf", &p, &q);
    double lo = -100, hi = 100;
    for (int i = 0; i < 200; i++) {
        double mid = (lo + hi) / 2;
        if (mid * mid * mid + p * mid < q) lo = mid;
        else hi = mid;
    }
    printf("%.10f\n", (lo + hi) / 2);
}
