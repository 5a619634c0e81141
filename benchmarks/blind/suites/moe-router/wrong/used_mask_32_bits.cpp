// mistake: The set of chosen experts is a 32-bit mask, so experts 32 apart share a bit.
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
        unsigned used = 0;
        for (int t = 0; t < k; t++) {
            int best = 0;
            double value = -INFINITY;
            for (int e = 0; e < E; e++)
                if (!(used & (1u << e % 32)) && logit[e] > value) best = e, value = logit[e];
            used |= 1u << best % 32;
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
