// mistake: Of equally near centres the one with the highest number wins.
#include <cstdio>

int n, d, k, limit, label[100];
double x[100][8], centre[10][8];

double distance(int i, int j) {
    double s = 0;
    for (int c = 0; c < d; c++) s += (x[i][c] - centre[j][c]) * (x[i][c] - centre[j][c]);
    return s;
}

int main() {
    if (scanf("%d %d %d %d", &n, &d, &k, &limit) != 4) return 1;
    for (int i = 0; i < n; i++) {
        label[i] = -1;
        for (int c = 0; c < d; c++) {
            if (scanf("%lf", &x[i][c]) != 1) return 1;
            if (i < k) centre[i][c] = x[i][c];
        }
    }
    int rounds = 0;
    for (; rounds < limit; rounds++) {
        bool changed = false;
        long double sum[10][8] = {};
        int count[10] = {};
        for (int i = 0; i < n; i++) {
            int best = 0;
            double nearest = 1e300;
            for (int j = 0; j < k; j++) {
                double s = distance(i, j);
                if (s <= nearest) nearest = s, best = j;
            }
            changed |= best != label[i];
            label[i] = best;
            count[best]++;
            for (int c = 0; c < d; c++) sum[best][c] += x[i][c];
        }
        if (!changed) break;
        for (int j = 0; j < k; j++)
            for (int c = 0; c < d; c++)
                if (count[j]) centre[j][c] = sum[j][c] / count[j];
    }
    long double inertia = 0;
    for (int i = 0; i < n; i++) inertia += distance(i, label[i]);
    printf("%d %.4Lf\n", rounds, inertia);
    for (int j = 0; j < k; j++)
        for (int c = 0; c < d; c++) printf("%.4f%c", centre[j][c], c + 1 < d ? ' ' : '\n');
    for (int i = 0; i < n; i++) printf("%d%c", label[i], i + 1 < n ? ' ' : '\n');
}
