// mistake: The inertia is added up in single precision.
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

double squared(const vector<double> &p, const vector<double> &q) {
    double s = 0;
    for (int c = p.size(); c--;) s += (p[c] - q[c]) * (p[c] - q[c]);
    return s;
}

int main() {
    int n, d, k, limit, rounds = 0;
    cin >> n >> d >> k >> limit;
    vector<vector<double>> x(n, vector<double>(d));
    for (auto &p : x)
        for (auto &v : p) v = real();
    vector<vector<double>> centre(x.begin(), x.begin() + k);
    vector<int> label(n, -1);
    for (; rounds < limit; rounds++) {
        bool changed = false;
        for (int i = 0; i < n; i++) {
            int best = 0;
            for (int j = 1; j < k; j++)
                if (squared(x[i], centre[j]) < squared(x[i], centre[best])) best = j;
            changed |= best != label[i];
            label[i] = best;
        }
        if (!changed) break;
        for (int j = 0; j < k; j++)
            for (int c = 0; c < d; c++) {
                long double sum = 0;
                int count = 0;
                for (int i = 0; i < n; i++)
                    if (label[i] == j) sum += x[i][c], count++;
                if (count) centre[j][c] = sum / count;
            }
    }
    float inertia = 0;
    for (int i = 0; i < n; i++) inertia += squared(x[i], centre[label[i]]);
    printf("%d %.4f\n", rounds, inertia);
    for (auto &p : centre)
        for (int c = 0; c < d; c++) printf("%.4f%c", p[c], c + 1 < d ? ' ' : '\n');
    for (int i = 0; i < n; i++) printf("%d%c", label[i], i + 1 < n ? ' ' : '\n');
}
