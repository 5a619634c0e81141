// mistake: An unstable sort leaves equal logits in any order when there are more than 16 experts.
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

int main() {
    int n, E, k;
    cin >> n >> E >> k;
    vector<int> load(E), order(E);
    vector<ld> a(E);
    while (n--) {
        for (int e = 0; e < E; e++) a[e] = real(), order[e] = e;
        sort(order.begin(), order.end(), [&](int p, int q) { return a[p] > a[q]; });
        ld rest = 0;
        for (int t = k - 1; t > 0; t--) rest += expl(a[order[t]] - a[order[0]]);
        for (int t = 0; t < k; t++) printf("%d ", order[t]), load[order[t]]++;
        printf("|");
        for (int t = 0; t < k; t++) printf(" %.4Lf", expl(a[order[t]] - a[order[0]] - log1pl(rest)));
        puts("");
    }
    for (int e = 0; e < E; e++) printf("%d%c", load[e], e + 1 < E ? ' ' : '\n');
}
