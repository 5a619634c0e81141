// mistake: The tanh is a quotient of float exponentials, which gives NaN for a large argument.
#include <cmath>
#include <cstdio>
#include <cstring>
typedef long double real;

real W[256][16], U[256][64], b[256], h[64], c[64], x[16], z[256];

void take(real *to, int count) {
    for (int i = 0; i < count; i++) {
        long double v = 0;
        if (scanf("%Lf", &v) == 1) to[i] = v;
    }
}

void show(const real *v, int count) {
    for (int i = 0; i < count; i++) {
        char text[64];
        snprintf(text, sizeof text, "%.4f", (double)v[i]);
        printf("%s%c", strcmp(text, "-0.0000") ? text : text + 1, i + 1 < count ? ' ' : '\n');
    }
}

real squash(real v) {
    real up = expf(v), down = expf(-v);
    return (up - down) / (up + down);
}

real sigmoid(real v) { return 1 / (1 + std::exp(-v)); }

int main() {
    int T, D, H;
    if (scanf("%d %d %d", &T, &D, &H) != 3) return 1;
    for (int r = 0; r < 4 * H; r++) take(W[r], D);
    for (int r = 0; r < 4 * H; r++) take(U[r], H);
    take(b, 4 * H), take(h, H), take(c, H);
    while (T--) {
        take(x, D);
        for (int r = 0; r < 4 * H; r++) {
            z[r] = b[r];
            for (int d = 0; d < D; d++) z[r] += W[r][d] * x[d];
            for (int u = 0; u < H; u++) z[r] += U[r][u] * h[u];
        }
        for (int j = 0; j < H; j++) {
            c[j] = sigmoid(z[H + j]) * c[j] + sigmoid(z[j]) * squash(z[2 * H + j]);
            h[j] = sigmoid(z[3 * H + j]) * squash(c[j]);
        }
        show(h, H);
    }
    show(c, H);
}
