// mistake: The flat input weights are indexed with a row length of H instead of D.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

double real() {
    string s;
    cin >> s;
    return strtod(s.c_str(), nullptr);
}

void show(const vector<double> &v) {
    for (size_t j = 0; j < v.size(); j++) {
        char text[64];
        snprintf(text, sizeof text, "%.4f", v[j]);
        printf("%s%c", string(text) == "-0.0000" ? "0.0000" : text, j + 1 < v.size() ? ' ' : '\n');
    }
}

double sigmoid(double z) { return 1 / (1 + exp(-z)); }

int main() {
    ios::sync_with_stdio(false);
    int T, D, H;
    cin >> T >> D >> H;
    vector<double> W(4 * H * D), U(4 * H * H), b(4 * H), h(H), c(H), x(D);
    for (auto *part : {&W, &U, &b, &h, &c})
        for (auto &v : *part) v = real();
    for (int t = 0; t < T; t++) {
        for (auto &v : x) v = real();
        vector<double> z = b;
        for (int r = 0; r < 4 * H; r++) {
            for (int u = 0; u < H; u++) z[r] += U[r * H + u] * h[u];
            for (int d = 0; d < D; d++) z[r] += W.at(r * H + d) * x[d];
        }
        for (int j = 0; j < H; j++) {
            c[j] = sigmoid(z[H + j]) * c[j] + sigmoid(z[j]) * tanh(z[2 * H + j]);
            h[j] = sigmoid(z[3 * H + j]) * tanh(c[j]);
        }
        show(h);
    }
    show(c);
}
