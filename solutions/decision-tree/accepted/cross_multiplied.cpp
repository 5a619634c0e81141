#include <cstdio>
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <vector>
using Rows = std::vector<int>;

int n, d, q, depth;
double x[80][5];
std::string labels[80];

std::map<std::string, long> counted(const Rows &rows) {
    std::map<std::string, long> counts;
    for (int i : rows) counts[labels[i]]++;
    return counts;
}

long squares(const Rows &rows) {
    long sum = 0;
    for (auto &each : counted(rows)) sum += each.second * each.second;
    return sum;
}

Rows side(const Rows &rows, int feature, double threshold, bool left) {
    Rows chosen;
    for (int i : rows)
        if ((x[i][feature] <= threshold + 1e-9) == left) chosen.push_back(i);
    return chosen;
}

void grow(const Rows &rows, const Rows &queries, int level) {
    // The lowest score has the largest sum of squares over sizes, which is top / bottom.
    long top = squares(rows), bottom = rows.size();
    int feature = -1;
    double threshold = 0;
    for (int j = 0; j < d && level < depth; j++) {
        std::set<double> distinct;
        for (int i : rows) distinct.insert(x[i][j]);
        std::vector<double> values(distinct.begin(), distinct.end());
        for (size_t at = 1; at < values.size(); at++) {
            double middle = (values[at - 1] + values[at]) / 2;
            Rows left = side(rows, j, middle, true), right = side(rows, j, middle, false);
            long above = squares(left) * right.size() + squares(right) * left.size();
            long below = left.size() * right.size();
            if (above * bottom > top * below) top = above, bottom = below, feature = j, threshold = middle;
        }
    }
    if (feature >= 0) {
        printf("split %d %.4f\n", feature, threshold);
        for (bool left : {true, false})
            grow(side(rows, feature, threshold, left), side(queries, feature, threshold, left), level + 1);
        return;
    }
    std::pair<std::string, long> best;
    for (auto &each : counted(rows))
        if (each.second > best.second) best = each;
    printf("leaf %s %zu\n", best.first.c_str(), rows.size());
    for (int i : queries) labels[i] = best.first;
}

int main() {
    std::cin >> n >> d >> q >> depth;
    Rows rows, queries;
    for (int i = 0; i < n + q; i++) {
        for (int j = 0; j < d; j++) std::cin >> x[i][j];
        if (i < n) std::cin >> labels[i];
        (i < n ? rows : queries).push_back(i);
    }
    grow(rows, queries, 0);
    for (int i : queries) printf("%s%c", labels[i].c_str(), i + 1 < n + q ? ' ' : '\n');
}
