#include <cmath>
#include <cstdio>
typedef long double real;

int n, d, limit;
real rate, decay, tolerance, x[100][9], y[100], w[9], gradient[9];

real evaluate() {
    real loss = 0;
    for (int j = 0; j <= d; j++) gradient[j] = 0;
    for (int i = 0; i < n; i++) {
        real z = 0;
        for (int j = 0; j <= d; j++) z += x[i][j] * w[j];
        loss += std::log1p(std::exp(z)) - y[i] * z;
        real error = 1 / (1 + std::exp(-z)) - y[i];
        for (int j = 0; j <= d; j++) gradient[j] += error * x[i][j] / n;
    }
    loss /= n;
    for (int j = 0; j < d; j++) {
        loss += decay / 2 * w[j] * w[j];
        gradient[j] += decay * w[j];
    }
    return loss;
}

real number() {
    long double v = 0;
    return scanf("%Lf", &v) == 1 ? v : 0;
}

int main() {
    if (scanf("%d %d %d", &n, &d, &limit) != 3) return 1;
    rate = number(), decay = number(), tolerance = number();
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < d; j++) x[i][j] = number();
        x[i][d] = 1;
        y[i] = number();
    }
    real loss = evaluate();
    int steps = 0;
    while (steps < limit) {
        for (int j = 0; j <= d; j++) w[j] -= rate * gradient[j];
        steps++;
        real before = loss;
        loss = evaluate();
        if (before - loss < tolerance) break;
    }
    printf("%d %.6f\n", steps, (double)loss);
    for (int j = 0; j <= d; j++) printf("%.6f%c", (double)w[j], j + 1 < d ? ' ' : '\n');
}
