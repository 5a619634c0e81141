#include <bits/stdc++.h>
using namespace std;
long rnd(long a, long b) { return a < 0 ? -rnd(-a, b) : (2*a+b)/(2*b); }
int main() {
    int n, b; string l;
    cin >> n >> b; getline(cin, l);
    long M = (1 << b)-1;
    while (n--) {
        getline(cin, l); istringstream s(l);
        vector<long> v; long lo = 0, hi = 0; double x, e = 0;
        while (s >> x) v.push_back(lround(x*1000)), lo = min(lo, v.back()), hi = max(hi, v.back());
        long w = hi-lo, z = rnd(-lo*M, w); string out;
        for (long a : v) {
            long q = min(M, max(0L, rnd(a*M, w)+z));
            double d = (q-z)*w-a*M; e += d*d;
            out += (out.empty() ? "" : " ")+to_string(q);
        }
        printf("%.6f %ld %.6f\n%s\n", w/1000.0/M, z, sqrt(e/v.size())/M/1000, out.c_str());
    }
}
