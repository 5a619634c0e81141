// mistake: Values are turned into thousandths by truncation instead of rounding.
#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>
using namespace std;

const string NAMES[] = {"ant", "bee", "cat", "dog"};
int n, d, q, depth, x[80][5], label[80];

long long squares(const int *c) { return inner_product(c, c + 4, c, 0); }

void grow(vector<int> rows, vector<int> asked, int level) {
    int m = rows.size(), all[4] = {}, feature = -1, twice = 0;
    for (int r : rows) all[label[r]]++;
    long long top = squares(all), bottom = m;
    for (int f = 0; f < d && level < depth; f++) {
        sort(rows.begin(), rows.end(), [&](int a, int b) { return x[a][f] < x[b][f]; });
        int left[4] = {}, right[4] = {all[0], all[1], all[2], all[3]};
        for (int k = 1; k < m; k++) {
            left[label[rows[k - 1]]]++, right[label[rows[k - 1]]]--;
            int a = x[rows[k - 1]][f], b = x[rows[k]][f];
            if (a == b) continue;
            long long num = squares(left) * (m - k) + squares(right) * k, den = k * (m - k);
            if (num * bottom > top * den) top = num, bottom = den, feature = f, twice = a + b;
        }
    }
    if (feature < 0) {
        int best = max_element(all, all + 4) - all;
        cout << "leaf " << NAMES[best] << ' ' << m << '\n';
        for (int r : asked) label[r] = best;
        return;
    }
    cout << "split " << feature << ' ' << fixed << setprecision(4) << twice / 2000.0 << '\n';
    vector<int> side[2], ask[2];
    for (int r : rows) side[2 * x[r][feature] > twice].push_back(r);
    for (int r : asked) ask[2 * x[r][feature] > twice].push_back(r);
    for (int s : {0, 1}) grow(side[s], ask[s], level + 1);
}

int main() {
    cin >> n >> d >> q >> depth;
    vector<int> rows, asked;
    for (int i = 0; i < n + q; i++) {
        for (int f = 0; f < d; f++) {
            double v;
            cin >> v;
            x[i][f] = (int)(v * 1000);
        }
        (i < n ? rows : asked).push_back(i);
        string word;
        if (i < n) cin >> word, label[i] = word[0] - 'a';
    }
    grow(rows, asked, 0);
    for (int r : asked) cout << NAMES[label[r]] << (r + 1 < n + q ? ' ' : '\n');
}
