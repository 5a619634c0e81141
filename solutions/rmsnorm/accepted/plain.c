// Masked fused RMSNorm in float64.
#include <math.h>
#include <stdio.h>

// printf alone rounds ties to even and can print -0.00. The fraction is split off first, which is exact.
static void print_cell(double value) {
    double whole = floor(fabs(value));
    int cents = (int)round((fabs(value) - whole) * 100);
    if (cents == 100) {
        whole += 1;
        cents = 0;
    }
    printf("%s%.0f.%02d", value < 0 && (whole > 0 || cents > 0) ? "-" : "", whole, cents);
}

static double next(void) {
    double value;
    return scanf("%lf", &value) == 1 ? value : NAN;
}

int main(void) {
    int m = (int)next(), n = (int)next();
    double eps = next(), gamma[256], beta[256], h[256];
    for (int i = 0; i < n; i++) gamma[i] = next();
    for (int i = 0; i < n; i++) beta[i] = next();
    while (m--) {
        int l = (int)next();
        double alpha = next(), energy = 0;
        for (int i = 0; i < n; i++) h[i] = next();
        for (int i = 0; i < n; i++) h[i] += alpha * next();
        for (int i = 0; i < l; i++) energy += h[i] * h[i];
        double rms = sqrt(energy / (l > 0 ? l : 1) + eps);
        for (int i = 0; i < n; i++) {
            print_cell(i >= l ? 0 : rms > 0 ? gamma[i] * h[i] / rms + beta[i] : beta[i]);
            putchar(' ');
        }
        printf("| ");
        print_cell(rms);
        printf(" | ");
        print_cell(energy);
        putchar('\n');
    }
    return 0;
}
