// mistake: Values are turned into thousandths by truncation instead of rounding.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>
using namespace std;

const char *names[] = {"ant", "bee", "cat", "dog"};
int n, d, q, depth, x[80][5], label[80];

void grow(vector<int> rows, vector<int> asked, int level) {
    int m = rows.size(), all[4] = {}, feature = -1, twice = 0;
    for (int r : rows) all[label[r]]++;
    long long num = 0, den = m;
    for (int c : all) num += c * c;
    for (int f = 0; f < d && level < depth; f++) {
        sort(rows.begin(), rows.end(), [&](int a, int b) { return x[a][f] < x[b][f]; });
        int seen[4] = {};
        for (int i = 1; i < m; i++) {
            seen[label[rows[i - 1]]]++;
            if (x[rows[i - 1]][f] == x[rows[i]][f]) continue;
            long long a = 0, b = 0;
            for (int l = 0; l < 4; l++) {
                a += seen[l] * seen[l];
                b += (all[l] - seen[l]) * (all[l] - seen[l]);
            }
            long long top = a * (m - i) + b * i, bottom = i * (m - i);
            if (top * den > num * bottom) {
                num = top, den = bottom, feature = f;
                twice = x[rows[i - 1]][f] + x[rows[i]][f];
            }
        }
    }
    if (feature < 0) {
        int l = max_element(all, all + 4) - all;
        printf("leaf %s %d\n", names[l], m);
        for (int r : asked) label[r] = l;
        return;
    }
    printf("split %d %.4f\n", feature, twice / 2000.0);
    vector<int> side[2], ask[2];
    for (int r : rows) side[2 * x[r][feature] > twice].push_back(r);
    for (int r : asked) ask[2 * x[r][feature] > twice].push_back(r);
    for (int s = 0; s < 2; s++) grow(side[s], ask[s], level + 1);
}

int main() {
    if (scanf("%d %d %d %d", &n, &d, &q, &depth) != 4) return 1;
    vector<int> rows, asked;
    for (int i = 0; i < n + q; i++) {
        for (int f = 0; f < d; f++) {
            double v;
            if (scanf("%lf", &v) != 1) return 1;
            x[i][f] = (int)(v * 1000);
        }
        if (i < n) {
            char word[8];
            if (scanf("%7s", word) != 1) return 1;
            label[i] = word[0] - 'a';
        }
        (i < n ? rows : asked).push_back(i);
    }
    grow(rows, asked, 0);
    for (int i = 0; i < q; i++) printf("%s%c", names[label[n + i]], i + 1 < q ? ' ' : '\n');
}
