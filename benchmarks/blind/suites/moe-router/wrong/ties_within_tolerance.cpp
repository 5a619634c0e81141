// mistake: Logits within 1e-9 of each other are treated as equal.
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

int main() {
    int n, E, k;
    cin >> n >> E >> k;
    vector<int> load(E);
    while (n--) {
        vector<double> logit(E), picked;
        for (auto &v : logit) v = real();
        unsigned long long used = 0;
        for (int t = 0; t < k; t++) {
            int best = 0;
            double value = -INFINITY;
            for (int e = 0; e < E; e++)
                if (!(used & (1ULL << e)) && logit[e] > value + 1e-9) best = e, value = logit[e];
            used |= 1ULL << best;
            load[best]++;
            picked.push_back(logit[best]);
            printf("%d ", best);
        }
        double top = picked[0], total = 0;
        for (auto &v : picked) total += v = exp(v - top);
        double inverse = 1 / total;
        printf("|");
        for (double v : picked) printf(" %.4f", v * inverse);
        puts("");
    }
    for (int e = 0; e < E; e++) printf("%d%c", load[e], e + 1 < E ? ' ' : '\n');
}
