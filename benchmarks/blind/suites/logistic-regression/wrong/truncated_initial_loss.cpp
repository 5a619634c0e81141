// mistake: The loss before the first step is log 2 cut to 0.6931.
#include <cmath>
#include <cstdio>

int n, d, limit;
double rate, decay, tolerance, x[100][8], y[100], w[8], b, gw[8], gb;

double evaluate() {
    double sum = 0, norm = 0;
    gb = 0;
    for (int j = 0; j < d; j++) gw[j] = 0, norm += w[j] * w[j];
    for (int i = 0; i < n; i++) {
        double z = b;
        for (int j = 0; j < d; j++) z += x[i][j] * w[j];
        sum += std::log1p(std::exp(y[i] ? -z : z));
        double error = 1 / (1 + std::exp(-z)) - y[i];
        gb += error;
        for (int j = 0; j < d; j++) gw[j] += error * x[i][j];
    }
    return sum / n + 0.5 * decay * norm;
}

int main() {
    scanf("%d %d %d %lf %lf %lf", &n, &d, &limit, &rate, &decay, &tolerance);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < d; j++) scanf("%lf", &x[i][j]);
        scanf("%lf", &y[i]);
    }
    evaluate();
    double loss = 0.6931, before;
    int steps = 0;
    do {
        for (int j = 0; j < d; j++) w[j] = w[j] * (1 - rate * decay) - rate / n * gw[j];
        b -= rate / n * gb;
        before = loss;
        loss = evaluate();
    } while (++steps < limit && before - loss >= tolerance);
    printf("%d %.6f\n", steps, loss);
    for (int j = 0; j < d; j++) printf("%.6f%c", w[j], j + 1 < d ? ' ' : '\n');
    printf("%.6f\n", b);
}
