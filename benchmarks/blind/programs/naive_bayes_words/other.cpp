#include <cstdio>
#include <iostream>
#include <map>
#include <set>
#include <sstream>
using namespace std;
int main() {
    int n, q; double a; string l, w, c;
    cin >> n >> q >> a; getline(cin, l);
    map<string, int> docs, tot; map<pair<string, string>, int> cnt; set<string> V;
    while (n--) {
        getline(cin, l); istringstream s(l); s >> c; docs[c]++;
        while (s >> w) V.insert(w), tot[c]++, cnt[{c, w}]++;
    }
    while (q--) {
        getline(cin, l);
        double best = 0, sum = 0;
        for (auto &e : docs) {
            double p = e.second; istringstream s(l);
            while (s >> w) if (V.count(w)) p *= (cnt[{e.first, w}]+a)/(tot[e.first]+a*V.size());
            sum += p;
            if (p > best*(1+1e-9)) best = p, c = e.first;
        }
        printf("%s %.4f\n", c.c_str(), best/sum);
    }
}
