#include <cmath>
#include <cstdio>

int n, d, limit;
double rate, decay, tolerance, rows[100][9], w[8], b, slopes[8], slope_of_b;

// The loss, and the slopes of its mean.
double evaluate() {
    double loss = slope_of_b = 0;
    for (double &slope : slopes) slope = 0;
    for (int i = n - 1; i >= 0; i--) {
        double z = b;
        for (int j = 0; j < d; j++) z += w[j] * rows[i][j];
        double error = (1 / (1 + std::exp(-z)) - rows[i][d]) / n;
        for (int j = 0; j < d; j++) slopes[j] += error * rows[i][j];
        slope_of_b += error;
        loss += std::log1p(std::exp(rows[i][d] ? -z : z)) / n;
    }
    for (int j = 0; j < d; j++) loss += 0.5 * decay * w[j] * w[j];
    return loss;
}

int main() {
    if (scanf("%d %d %d %lf %lf %lf", &n, &d, &limit, &rate, &decay, &tolerance) != 6) return 1;
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= d; j++)
            if (scanf("%lf", &rows[i][j]) != 1) return 1;
    int steps = 0;
    double loss = evaluate(), before;
    do {
        for (int j = 0; j < d; j++) w[j] -= rate * (slopes[j] + decay * w[j]);
        b -= rate * slope_of_b;
        before = loss;
        loss = evaluate();
    } while (++steps < limit && before - loss >= tolerance);
    printf("%d %.6f\n", steps, loss);
    for (int j = 0; j < d; j++) printf("%.6f%c", w[j], j + 1 < d ? ' ' : '\n');
    printf("%.6f\n", b);
}
