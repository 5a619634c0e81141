#include <cmath>
#include <cstdio>
int main() {
    int n, k, it = 0; double x[80], m[3], v[3], w[3], L = 0, last = 1e300;
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) scanf("%lf", x+i);
    for (int j = 0; j < k; j++) scanf("%lf", m+j), v[j] = 1, w[j] = 1.0/k;
    for (;;) {
        double s0[3] = {}, s1[3] = {}, s2[3] = {};
        L = 0;
        for (int i = 0; i < n; i++) {
            double e[3], top = -1e300, s = 0;
            for (int j = 0; j < k; j++) top = fmax(top, e[j] = -0.5*(x[i]-m[j])*(x[i]-m[j])/v[j]);
            for (int j = 0; j < k; j++) s += e[j] = w[j]*exp(e[j]-top)/sqrt(2*M_PI*v[j]);
            L += top+log(s);
            for (int j = 0; j < k; j++) { double r = e[j]/s, d = x[i]-m[j]; s0[j] += r; s1[j] += r*d; s2[j] += r*d*d; }
        }
        for (int j = 0; j < k; j++) { double d = s1[j]/s0[j]; w[j] = s0[j]/n; m[j] += d; v[j] = s2[j]/s0[j]-d*d+0.01; }
        if (++it == 100 || fabs(L-last) < 1e-5) break;
        last = L;
    }
    printf("%d %.4f\n", it, L);
    for (int j = 0; j < k; j++) printf("%.4f %.4f %.4f\n", w[j], m[j], v[j]);
}
