// mistake: The base is read into a float.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <vector>

int main() {
    int n, d;
    float base;
    char pairing[16], text[32];
    scanf("%d %d %f %15s", &n, &d, &base, pairing);
    bool halves = pairing[0] == 'h';
    std::vector<double> x(d);
    while (n--) {
        int pos;
        scanf("%d", &pos);
        for (double &v : x) scanf("%lf", &v);
        for (int i = 0; i < d / 2; i++) {
            int a = halves ? i : 2 * i, b = halves ? i + d / 2 : a + 1;
            double angle = pos * std::exp(-2.0 * i / d * std::log((double)base));
            double c = std::cos(angle), s = std::sin(angle), u = x[a], v = x[b];
            x[a] = u * c - v * s;
            x[b] = u * s + v * c;
        }
        for (int k = 0; k < d; k++) {
            snprintf(text, sizeof text, "%.4f", x[k]);
            printf("%s%c", strcmp(text, "-0.0000") ? text : "0.0000", k + 1 < d ? ' ' : '\n');
        }
    }
}
