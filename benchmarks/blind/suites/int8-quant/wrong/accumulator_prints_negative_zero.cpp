// mistake: The accumulator is a double that starts at its first product, so it can print as -0.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, m, d, zero;
    double scale;
    scanf("%d %d %d %lf %d", &n, &m, &d, &scale, &zero);
    vector<double> x(n * d), w(m * d);
    for (double &v : x) scanf("%lf", &v);
    for (double &v : w) scanf("%lf", &v);
    double low = *min_element(w.begin(), w.end()), high = *max_element(w.begin(), w.end());
    double step = (high - low) / 255, inv = 1 / scale, total = 0;
    vector<int> qx, qw;
    for (double v : x) qx.push_back(clamp((int)rint(v * inv) + zero, -128, 127) - zero);
    for (double v : w) qw.push_back(high > low ? (int)rint(255 * (v - low) / (high - low)) : 0);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            double acc = 0;
            double error = 0;
            for (int c = 0; c < d; c++) {
                int a = i * d + c, b = j * d + c;
                double term = (double)qx[a] * (qw[b] - 128);
                acc = c ? acc + term : term;
                double xq = qx[a] * scale, dw = qw[b] * step - (w[b] - low);
                error += xq * dw + (xq - x[a]) * w[b];
            }
            total += error * error;
            printf("%.0f%c", acc, j + 1 < m ? ' ' : '\n');
        }
    printf("%.6f\n", total / (n * m));
}
