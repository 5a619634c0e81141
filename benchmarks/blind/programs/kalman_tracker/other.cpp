#include <cmath>
#include <cstdio>
#include <iostream>
#include <string>
double z(double v) { return fabs(v) < 5e-4 ? 0 : v; }
int main() {
    int T; double h, q, r, p = 0, v = 0, a = 10, b = 0, c = 10;
    std::cin >> T >> h >> q >> r;
    while (T--) {
        std::string s; std::cin >> s;
        p += h*v;
        a += h*(2*b+h*(c+q*h/3)); b += h*(c+q*h/2); c += q*h;
        const char *st = "missing";
        if (s != "NA") {
            double e = std::stod(s)-p, S = a+r;
            st = "outlier";
            if (fabs(e) <= 3*sqrt(S)) { st = "ok"; p += a*e/S; v += b*e/S; c -= b*b/S; a *= r/S; b *= r/S; }
        }
        printf("%s %.3f %.3f %.3f\n", st, z(p), z(v), a);
    }
}
