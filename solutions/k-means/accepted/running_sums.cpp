#include <cstdio>
#include <vector>
using Point = std::vector<double>;

double squared_distance(const Point &a, const Point &b) {
    double sum = 0;
    for (int j = a.size() - 1; j >= 0; j--) sum += (a[j] - b[j]) * (a[j] - b[j]);
    return sum;
}

int main() {
    int n, d, k, limit, rounds = 0;
    if (scanf("%d %d %d %d", &n, &d, &k, &limit) != 4) return 1;
    std::vector<Point> x(n, Point(d));
    for (Point &point : x)
        for (double &value : point)
            if (scanf("%lf", &value) != 1) return 1;
    std::vector<Point> centres(x.begin(), x.begin() + k);
    std::vector<int> labels(n, -1);
    for (; rounds < limit; rounds++) {
        std::vector<Point> sums(k, Point(d));
        std::vector<int> counts(k);
        bool changed = false;
        for (int i = n - 1; i >= 0; i--) {
            int best = 0;
            for (int c = 1; c < k; c++)
                if (squared_distance(x[i], centres[c]) < squared_distance(x[i], centres[best])) best = c;
            changed |= labels[i] != best;
            counts[labels[i] = best]++;
            for (int j = 0; j < d; j++) sums[best][j] += x[i][j];
        }
        if (!changed) break;
        for (int c = 0; c < k; c++)
            for (int j = 0; j < d && counts[c]; j++) centres[c][j] = sums[c][j] / counts[c];
    }
    double inertia = 0;
    for (int i = 0; i < n; i++) inertia += squared_distance(x[i], centres[labels[i]]);
    printf("%d %.4f\n", rounds, inertia);
    for (Point &centre : centres)
        for (int j = 0; j < d; j++) printf("%.4f%c", centre[j], j + 1 < d ? ' ' : '\n');
    for (int i = 0; i < n; i++) printf("%d%c", labels[i], i + 1 < n ? ' ' : '\n');
}
