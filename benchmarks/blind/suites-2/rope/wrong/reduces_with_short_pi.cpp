// mistake: The angle is reduced modulo a two pi that has only eight decimals of pi.
#include <cmath>
#include <cstdio>
#include <cstring>

int main() {
    int n, d;
    long double base;
    char pairing[16];
    if (scanf("%d %d %Lf %15s", &n, &d, &base, pairing) != 4) return 1;
    bool halves = pairing[0] == 'h';
    while (n--) {
        int position;
        double x[128], y[128];
        if (scanf("%d", &position) != 1) return 1;
        for (int i = 0; i < d; i++)
            if (scanf("%lf", &x[i]) != 1) return 1;
        for (int i = 0; i < d / 2; i++) {
            int a = halves ? i : 2 * i, b = halves ? i + d / 2 : 2 * i + 1;
            long double angle = fmodl(position * expl(-2.0L * i / d * logl(base)), 2 * 3.14159265L);
            y[a] = x[a] * cosl(angle) - x[b] * sinl(angle);
            y[b] = x[a] * sinl(angle) + x[b] * cosl(angle);
        }
        for (int i = 0; i < d; i++) {
            char text[32];
            snprintf(text, sizeof text, "%.4f", y[i]);
            printf("%s%c", strcmp(text, "-0.0000") ? text : text + 1, i + 1 < d ? ' ' : '\n');
        }
    }
}
