// mistake: Activations use round(), which sends an exact half away from zero.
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
    for (double v : x) qx.push_back(clamp((int)round(v * inv) + zero, -128, 127) - zero);
    for (double v : w) qw.push_back(high > low ? (int)rint(255 * (v - low) / (high - low)) : 0);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            int acc = 0;
            double error = 0;
            for (int c = 0; c < d; c++) {
                int a = i * d + c, b = j * d + c;
                acc += qx[a] * (qw[b] - 128);
                double xq = qx[a] * scale, dw = qw[b] * step - (w[b] - low);
                error += xq * dw + (xq - x[a]) * w[b];
            }
            total += error * error;
            printf("%d%c", acc, j + 1 < m ? ' ' : '\n');
        }
    printf("%.6f\n", total / (n * m));
}
