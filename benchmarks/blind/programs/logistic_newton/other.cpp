#include <cmath>
#include <cstdio>
double X[70][5], y[70], z[70], w[5];
int main() {
    int n, d, q; double lam;
    scanf("%d %d %d %lf", &n, &d, &q, &lam);
    for (int i = 0; i < n+q; i++) {
        X[i][0] = 1;
        for (int j = 1; j <= d; j++) scanf("%lf", &X[i][j]);
        if (i < n) scanf("%lf", y+i);
    }
    for (int it = 0; it < 200000; it++) {  // coordinate descent on a quadratic upper bound
        double big = 0;
        for (int j = 0; j <= d; j++) {
            double g = lam*w[j], h = lam;
            for (int i = 0; i < n; i++) g += X[i][j]*(0.5+0.5*tanh(z[i]/2)-y[i]), h += X[i][j]*X[i][j]/4;
            w[j] -= g/h; big = fmax(big, fabs(g));
            for (int i = 0; i < n+q; i++) z[i] -= g/h*X[i][j];
        }
        if (big < 1e-12) break;
    }
    for (int j = 0; j <= d; j++) printf("%.4f%c", fabs(w[j]) < 5e-5 ? 0.0 : w[j], j < d ? ' ' : '\n');
    for (int i = n; i < n+q; i++) printf("%s %.2f%%\n", z[i] >= 0 ? "yes" : "no", 50+50*tanh(z[i]/2));
}
