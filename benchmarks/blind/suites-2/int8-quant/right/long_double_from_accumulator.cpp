#include <cmath>
#include <cstdio>

long double x[64][64], w[64][64];
int qx[64][64], qw[64][64];

int main() {
    int n, m, d, zero;
    long double scale, low = 1000, high = -1000;
    if (scanf("%d %d %d %Lf %d", &n, &m, &d, &scale, &zero) != 5) return 1;
    for (int i = 0; i < n; i++)
        for (int c = 0; c < d; c++) {
            if (scanf("%Lf", &x[i][c]) != 1) return 1;
            int level = (int)rintl(x[i][c] / scale) + zero;
            qx[i][c] = level < -128 ? -128 : level > 127 ? 127 : level;
        }
    for (int j = 0; j < m; j++)
        for (int c = 0; c < d; c++) {
            if (scanf("%Lf", &w[j][c]) != 1) return 1;
            low = fminl(low, w[j][c]);
            high = fmaxl(high, w[j][c]);
        }
    long double step = (high - low) / 255, total = 0;
    for (int j = 0; j < m; j++)
        for (int c = 0; c < d; c++) qw[j][c] = step > 0 ? (int)rintl((w[j][c] - low) / step) - 128 : -128;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            int acc = 0;
            int sum = 0;
            long double exact = 0;
            for (int c = 0; c < d; c++) {
                acc += (qx[i][c] - zero) * qw[j][c];
                sum += qx[i][c] - zero;
                exact += x[i][c] * w[j][c];
            }
            long double error = scale * (step * (acc + 128 * sum) + low * sum) - exact;
            total += error * error;
            printf("%d%c", acc, j + 1 < m ? ' ' : '\n');
        }
    printf("%.6Lf\n", total / (n * m));
}
