// mistake: The energy is divided by n instead of l.
#include <cmath>
#include <cstdio>
#include <string>
typedef long double real;

std::string show(real v) {
    real cents = roundl(fabsl(v) * 100);
    char text[64];
    snprintf(text, sizeof text, "%03.0Lf", cents);
    std::string s = text;
    s.insert(s.size() - 2, ".");
    return v < 0 && cents > 0 ? "-" + s : s;
}

real number() {
    real v = 0;
    return scanf("%Lf", &v) == 1 ? v : 0;
}

int main() {
    int m = (int)number(), n = (int)number();
    real eps = number(), gain[256], shift[256], h[256];
    for (int i = 0; i < n; i++) gain[i] = number();
    for (int i = 0; i < n; i++) shift[i] = number();
    while (m--) {
        int l = (int)number();
        real alpha = number(), energy = 0;
        for (int i = 0; i < n; i++) h[i] = number();
        for (int i = 0; i < n; i++) h[i] += alpha * number();
        for (int i = 0; i < l; i++) energy += h[i] * h[i];
        real rms = sqrtl(energy / n + eps);
        for (int i = 0; i < n; i++) {
            real y = i < l ? (rms > 0 ? gain[i] * h[i] / rms : 0) + shift[i] : 0;
            printf("%s ", show(y).c_str());
        }
        printf("| %s | %s\n", show(rms).c_str(), show(energy).c_str());
    }
}
