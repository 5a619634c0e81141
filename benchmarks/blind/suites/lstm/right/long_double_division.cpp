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

void show(const vector<ld> &v) {
    for (size_t j = 0; j < v.size(); j++) {
        char text[64];
        snprintf(text, sizeof text, "%.4Lf", v[j]);
        printf("%s%c", string(text) == "-0.0000" ? "0.0000" : text, j + 1 < v.size() ? ' ' : '\n');
    }
}

vector<vector<ld>> matrix(int rows, int cols) {
    vector<vector<ld>> a(rows, vector<ld>(cols));
    for (auto &row : a)
        for (auto &v : row) v = real();
    return a;
}

ld dot(const vector<ld> &a, const vector<ld> &b) {
    ld s = 0;
    for (int i = a.size(); i--;) s += a[i] * b[i];
    return s;
}

int main() {
    ios::sync_with_stdio(false);
    int T, D, H;
    cin >> T >> D >> H;
    auto W = matrix(4 * H, D), U = matrix(4 * H, H), b = matrix(4, H);
    auto h = matrix(1, H)[0], c = matrix(1, H)[0];
    for (auto &x : matrix(T, D)) {
        auto old = h;
        for (int j = 0; j < H; j++) {
            auto z = [&](int g) { return dot(W[g * H + j], x) + dot(U[g * H + j], old) + b[g][j]; };
            c[j] = c[j] / (1 + expl(-z(1))) + tanhl(z(2)) / (1 + expl(-z(0)));
            h[j] = tanhl(c[j]) / (1 + expl(-z(3)));
        }
        show(h);
    }
    show(c);
}
