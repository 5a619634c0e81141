#include <cstdio>

int main() {
    int n;
    scanf("%d", &n);
    double sum = 0, squares = 0;
    for (int i = 0; i < n; i++) {
        double x;
        scanf("%lf", &x);
        sum += x;
        squares += x * x;
    }
    double mean = sum / n;
    printf("%.4f %.8f\n", mean, (squares - n * mean * mean) / (n - 1));
}
