#include <cmath>
#include <iomanip>
#include <iostream>
#include <valarray>
#include <vector>
using namespace std;
using real_t = long double;
using Vec = valarray<real_t>;

int main() {
    int n, d, limit, steps = 0;
    real_t rate, decay, tolerance, loss = logl(2);
    cin >> n >> d >> limit >> rate >> decay >> tolerance;
    vector<Vec> x(n, Vec(1.0L, d + 1));
    Vec y(n), z(0.0L, n), w(0.0L, d + 1), penalty(decay, d + 1);
    penalty[d] = 0;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < d; j++) cin >> x[i][j];
        cin >> y[i];
    }
    while (steps < limit) {
        Vec grad = penalty * w;
        for (int i = 0; i < n; i++) grad += x[i] * ((tanhl(z[i] / 2) / 2 + (0.5L - y[i])) / n);
        w -= rate * grad;
        steps++;
        real_t before = loss;
        loss = (penalty * w * w).sum() / 2;
        for (int i = 0; i < n; i++) {
            z[i] = (x[i] * w).sum();
            loss += log1pl(expl((1 - 2 * y[i]) * z[i])) / n;
        }
        if (before - loss < tolerance) break;
    }
    cout << fixed << setprecision(6) << steps << ' ' << loss << '\n';
    for (int j = 0; j < d; j++) cout << w[j] << (j + 1 < d ? ' ' : '\n');
    cout << w[d] << '\n';
}
