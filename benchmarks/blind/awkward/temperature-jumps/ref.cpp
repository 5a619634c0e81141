#include <cmath>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    double t;
    cin >> n >> t;
    vector<double> a(n);
    for (auto &x : a) cin >> x;
    int count = 0;
    for (int i = 1; i < n; i++)
        if (fabs(a[i] - a[i - 1]) > t) count++;
    cout << count << endl;
}
