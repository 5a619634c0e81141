#include <iomanip>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    double h, e, m;
    cin >> h >> e >> m;
    vector<double> heights;
    for (h *= e; h >= m; h *= e) heights.push_back(h);
    cout << heights.size() << "\n" << fixed << setprecision(3);
    for (double x : heights) cout << x << "\n";
}
