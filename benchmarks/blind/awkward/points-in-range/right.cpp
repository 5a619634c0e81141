#include <cmath>
#include <iostream>
#include <vector>

long tenths() {
    double x;
    std::cin >> x;
    return std::lround(x * 10);
}

int main() {
    int n;
    std::cin >> n;
    long cx = tenths(), cy = tenths(), r = tenths();
    std::vector<int> in;
    for (int i = 1; i <= n; i++) {
        long x = tenths() - cx, y = tenths() - cy;
        if (x * x + y * y <= r * r) in.push_back(i);
    }
    std::cout << in.size() << "\n";
    for (size_t i = 0; i < in.size(); i++) std::cout << (i ? " " : "") << in[i];
    std::cout << "\n";
}
