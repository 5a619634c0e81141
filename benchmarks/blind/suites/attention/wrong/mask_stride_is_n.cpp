// mistake: The flat mask is indexed with a row length of n instead of m.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <map>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    string text, key;
    getline(cin, text, '\0');
    map<string, vector<double>> field;
    for (char *p = text.data(); *p;) {
        if (*p == '"') {
            key.clear();
            for (p++; *p != '"'; p += *p == '\\' ? 6 : 1)
                key += *p == '\\' ? (char)stoi(string(p + 2, 4), nullptr, 16) : *p;
            p++;
        } else if (*p == '-' || (*p >= '0' && *p <= '9')) {
            field[key].push_back(strtod(p, &p));
        } else {
            p++;
        }
    }
    auto &Q = field["Q"], &K = field["K"], &V = field["V"], &mask = field["mask"];
    int width = lround(sqrt(1.0 * Q.size() * K.size() / mask.size()));
    int n = Q.size() / width, m = K.size() / width, d = width / (int)field["heads"][0];
    double scale = 1 / sqrt(d);
    printf("{\"output\": [");
    for (int i = 0; i < n; i++) {
        printf(i ? ", [" : "[");
        for (int lo = 0; lo < width; lo += d) {
            double top = -INFINITY, total = 0;
            vector<double> acc(d);
            for (int j = 0; j < m; j++) {
                if (!mask[i * n + j]) continue;
                double s = 0;
                for (int c = lo; c < lo + d; c++) s += Q[i * width + c] * K[j * width + c];
                s *= scale;
                double next = max(top, s), keep = exp(top - next), w = exp(s - next);
                total = total * keep + w;
                for (int c = 0; c < d; c++) acc[c] = acc[c] * keep + w * V[j * width + lo + c];
                top = next;
            }
            for (int c = 0; c < d; c++) printf("%s%.4f", lo + c ? ", " : "", total > 0 ? acc[c] / total : 0.0);
        }
        printf("]");
    }
    puts("]}");
}
