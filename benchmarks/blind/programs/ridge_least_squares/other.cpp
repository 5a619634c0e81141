#include <cmath>
#include <cstdio>
#include <iostream>
double a[60][6], mean[6], R[6][6], w[6];
double z(double v) { return fabs(v) < 5e-6 ? 0 : v; }
int main() {
    int n, d; double lam, tss = 0, rss = 0;
    std::cin >> n >> d >> lam;
    for (int i = 0; i < n; i++) for (int j = 0; j <= d; j++) std::cin >> a[i][j], mean[j] += a[i][j]/n;
    for (int i = 0; i < n; i++) for (int j = 0; j <= d; j++) a[i][j] -= mean[j];
    for (int j = 0; j < d; j++) R[j][j] = sqrt(lam);
    for (int i = 0; i < n; i++) {  // Givens rotations, one row at a time
        double v[6];
        for (int j = 0; j <= d; j++) v[j] = a[i][j];
        for (int j = 0; j < d; j++) {
            double h = hypot(R[j][j], v[j]);
            if (h == 0) continue;
            double c = R[j][j]/h, s = v[j]/h;
            for (int k = j; k <= d; k++) { double t = c*R[j][k]+s*v[k]; v[k] = c*v[k]-s*R[j][k]; R[j][k] = t; }
        }
    }
    double b = mean[d];
    for (int j = d-1; j >= 0; j--) {
        w[j] = R[j][d];
        for (int k = j+1; k < d; k++) w[j] -= R[j][k]*w[k];
        w[j] /= R[j][j]; b -= w[j]*mean[j];
    }
    for (int i = 0; i < n; i++) {
        double e = a[i][d]; tss += e*e;
        for (int j = 0; j < d; j++) e -= w[j]*a[i][j];
        rss += e*e;
    }
    printf("%.5f", z(b));
    for (int j = 0; j < d; j++) printf(" %.5f", z(w[j]));
    printf("\nR2 %.5f\n", z(1-rss/tss));
}
