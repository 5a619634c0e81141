// Causal, padded, distance-penalised softmax in float64.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

static double next() {
    double value;
    return std::scanf("%lf", &value) == 1 ? value : NAN;
}

// Turns the first `visible` scores of row i into weights, and the rest into zeros.
static void softmax(std::vector<double>& row, int i, int visible, int slope) {
    double largest = -INFINITY, sum = 0;
    for (int j = 0; j < visible; j++) {
        row[j] -= (i - j) * slope;
        largest = std::max(largest, row[j]);
    }
    for (int j = 0; j < visible; j++) {
        row[j] = std::exp(row[j] - largest);
        sum += row[j];
    }
    for (int j = 0; j < visible; j++) row[j] /= sum;
    std::fill(row.begin() + visible, row.end(), 0.0);
}

int main() {
    const int batches = next(), heads = next(), size = next();
    std::vector<int> lengths(batches);
    std::generate(lengths.begin(), lengths.end(), next);
    std::vector<double> row(size);
    for (int length : lengths) {
        for (int head = 0; head < heads; head++) {
            for (int i = 0; i < size; i++) {
                std::generate(row.begin(), row.end(), next);
                softmax(row, i, i < length ? i + 1 : 0, head + 1);
                for (int j = 0; j < size; j++) std::printf("%.4f%c", row[j], j + 1 < size ? ' ' : '\n');
            }
        }
    }
}
