#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <vector>
using namespace std;
using real_t = long double;

int main() {
    int n, m, d;
    long zero;
    real_t scale, low = INFINITY, high = -INFINITY, total = 0;
    cin >> n >> m >> d >> scale >> zero;
    vector<vector<real_t>> x(n, vector<real_t>(d)), w(m, vector<real_t>(d));
    for (auto &row : x) for (auto &v : row) cin >> v;
    for (auto &row : w) for (auto &v : row) cin >> v, low = min(low, v), high = max(high, v);
    real_t step = (high - low) / 255;
    for (auto &a : x)
        for (int j = 0; j < m; j++) {
            long dot = 0, sum = 0;
            real_t exact = 0;
            for (int c = 0; c < d; c++) {
                long q = clamp(lrintl(a[c] / scale), -128 - zero, 127 - zero);
                dot += q * (step > 0 ? lrintl((w[j][c] - low) / step) : 0);
                sum += q;
                exact += a[c] * w[j][c];
            }
            real_t error = scale * (step * dot + low * sum) - exact;
            total += error * error;
            cout << dot - 128 * sum << (j + 1 < m ? ' ' : '\n');
        }
    cout << fixed << setprecision(6) << total / n / m << '\n';
}
