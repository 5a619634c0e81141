// mistake: Values are rounded through a 64-bit count of hundredths, which a large energy overflows.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>
using namespace std;
using ld = long double;

ld real() {
    string s;
    cin >> s;
    return strtold(s.c_str(), nullptr);
}

string show(ld v) {
    char text[400];
    snprintf(text, sizeof text, "%03lld", llroundl(fabsl(v) * 100));
    string s = text;
    s.insert(s.size() - 2, ".");
    return v < 0 && s != "0.00" ? "-" + s : s;
}

int main() {
    ios::sync_with_stdio(false);
    int m, n;
    cin >> m >> n;
    ld eps = real();
    vector<ld> gamma(n), beta(n), x(n), r(n), h(n);
    for (auto &v : gamma) v = real();
    for (auto &v : beta) v = real();
    while (m--) {
        int l;
        cin >> l;
        ld alpha = real();
        for (auto &v : x) v = real();
        for (auto &v : r) v = real();
        ld energy = 0;
        for (int i = 0; i < l; i++) {
            h[i] = x[i] + alpha * r[i];
            energy += h[i] * h[i];
        }
        ld rms = sqrtl(energy / max(l, 1) + eps);
        for (int i = 0; i < n; i++) {
            ld y = 0;
            if (i < l) y = (rms > 0 ? gamma[i] * h[i] / rms : 0) + beta[i];
            cout << show(y) << ' ';
        }
        cout << "| " << show(rms) << " | " << show(energy) << '\n';
    }
}
