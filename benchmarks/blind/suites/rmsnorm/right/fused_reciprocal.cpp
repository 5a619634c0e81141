#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

string show(double v) {
    double a = fabs(v);
    if (a < 1e13 && fmod(a, 0.25) == 0.125) a += 0.004;  // printf rounds ties to even
    char text[400];
    snprintf(text, sizeof text, "%.2f", a);
    return (v < 0 && string(text) != "0.00" ? "-" : "") + string(text);
}

long double real() {
    string s;
    cin >> s;
    return strtold(s.c_str(), nullptr);
}

int main() {
    ios::sync_with_stdio(false);
    int m, n;
    cin >> m >> n;
    long double eps = real();
    vector<double> gamma(n), beta(n), h(n);
    vector<long double> x(n);
    for (auto &v : gamma) v = real();
    for (auto &v : beta) v = real();
    while (m--) {
        int l, e;
        cin >> l;
        long double alpha = real(), top = sqrtl(eps);
        for (auto &v : x) v = real();
        for (auto &v : x) v = fmal(alpha, real(), v);
        for (int i = 0; i < l; i++) top = max(top, fabsl(x[i]));
        frexpl(top, &e);  // work in units of 2^e, so that no square underflows
        double energy = 0;
        for (int i = l - 1; i >= 0; i--) {
            h[i] = ldexpl(x[i], -e);
            energy += h[i] * h[i];
        }
        double rms = sqrt(energy / max(l, 1) + (double)ldexpl(eps, -2 * e));
        double inverse = rms > 0 ? 1 / rms : 0;
        for (int i = 0; i < n; i++) cout << show(i < l ? h[i] * inverse * gamma[i] + beta[i] : 0) << ' ';
        cout << "| " << show(ldexp(rms, e)) << " | " << show(ldexp(energy, 2 * e)) << '\n';
    }
}
