// Causal, padded, distance-penalised softmax in float64.
#include <math.h>
#include <stdio.h>

static double next(void) {
    double value;
    return scanf("%lf", &value) == 1 ? value : NAN;
}

// Turns the first `visible` scores of row i into weights, and the rest into zeros.
static void softmax(double *row, int size, int i, int visible, int slope) {
    double largest = -INFINITY, sum = 0;
    for (int j = 0; j < visible; j++) {
        row[j] -= (i - j) * slope;
        largest = fmax(largest, row[j]);
    }
    for (int j = 0; j < visible; j++) {
        row[j] = exp(row[j] - largest);
        sum += row[j];
    }
    for (int j = 0; j < size; j++) row[j] = j < visible ? row[j] / sum : 0;
}

int main(void) {
    int batches = (int)next(), heads = (int)next(), size = (int)next(), lengths[64];
    double row[2048];
    for (int batch = 0; batch < batches; batch++) lengths[batch] = (int)next();
    for (int batch = 0; batch < batches; batch++) {
        for (int head = 0; head < heads; head++) {
            for (int i = 0; i < size; i++) {
                for (int j = 0; j < size; j++) row[j] = next();
                softmax(row, size, i, i < lengths[batch] ? i + 1 : 0, head + 1);
                for (int j = 0; j < size; j++) printf("%.4f%c", row[j], j + 1 < size ? ' ' : '\n');
            }
        }
    }
    return 0;
}
