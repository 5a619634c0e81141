// Masked fused RMSNorm in float64.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

// printf alone rounds ties to even and can print -0.00. The fraction is split off first, which is exact.
static void print_cell(double value, const char* after) {
    double whole = std::floor(std::abs(value));
    long cents = std::lround((std::abs(value) - whole) * 100);
    if (cents == 100) {
        whole += 1;
        cents = 0;
    }
    std::printf("%s%.0f.%02ld%s", value < 0 && (whole > 0 || cents > 0) ? "-" : "", whole, cents, after);
}

static double next() {
    double value;
    return std::scanf("%lf", &value) == 1 ? value : NAN;
}

static std::vector<double> next_row(int n) {
    std::vector<double> row(n);
    std::generate(row.begin(), row.end(), next);
    return row;
}

int main() {
    const int m = next(), n = next();
    const double eps = next();
    const auto gamma = next_row(n), beta = next_row(n);
    for (int row = 0; row < m; row++) {
        const int l = next();
        const double alpha = next();
        auto h = next_row(n);
        for (double& value : h) value += alpha * next();
        double energy = 0;
        for (int i = 0; i < l; i++) energy += h[i] * h[i];
        const double rms = std::sqrt(energy / std::max(l, 1) + eps);
        for (int i = 0; i < n; i++) {
            print_cell(i >= l ? 0 : rms > 0 ? gamma[i] * h[i] / rms + beta[i] : beta[i], " ");
        }
        std::printf("| ");
        print_cell(rms, " | ");
        print_cell(energy, "\n");
    }
}
