#include <cmath>
#include <complex>
#include <cstdio>
#include <iostream>
#include <string>
#include <vector>
using namespace std;
using real_t = long double;

int main() {
    int n, d;
    real_t base;
    string pairing;
    cin >> n >> d >> base >> pairing;
    int stride = pairing == "halves" ? 1 : 2, gap = pairing == "halves" ? d / 2 : 1;
    real_t ratio = powl(base, -2.0L / d);
    for (int t = 0; t < n; t++) {
        real_t angle;
        vector<real_t> x(d);
        cin >> angle;
        for (auto &v : x) cin >> v;
        for (int i = 0; i < d / 2; i++, angle *= ratio) {
            real_t &u = x[i * stride], &v = x[i * stride + gap];
            auto z = complex<real_t>(u, v) * polar(1.0L, angle);
            u = z.real(), v = z.imag();
        }
        for (int k = 0; k < d; k++) {
            char text[32];
            snprintf(text, sizeof text, "%.4Lf", x[k]);
            cout << text + (string(text) == "-0.0000") << (k + 1 < d ? ' ' : '\n');
        }
    }
}
