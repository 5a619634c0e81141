// mistake: Scores are read through a 64-byte buffer, so a longer number is split in two.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

int main() {
    int B, H, S;
    scanf("%d %d %d", &B, &H, &S);
    std::vector<int> len(B);
    for (int &l : len) scanf("%d", &l);
    std::vector<double> v(S);
    for (int k = 0; k < B * H; k++) {
        int L = len[k / H], slope = k % H + 1;
        for (int i = 0; i < S; i++) {
            for (int j = 0; j < S; j++) {
                char word[64];
                scanf("%63s", word);
                v[j] = atof(word);
            }
            int seen = i < L ? i + 1 : 0;
            double peak = -INFINITY, sum = 0;
            for (int j = 0; j < seen; j++) {
                v[j] -= (i - j) * slope;
                peak = std::max(peak, v[j]);
            }
            for (int j = 0; j < seen; j++) sum += v[j] = std::exp(v[j] - peak);
            double inv = seen ? 1 / sum : 0;
            for (int j = 0; j < S; j++)
                printf("%.4f%c", j < seen ? v[j] * inv : 0.0, j + 1 < S ? ' ' : '\n');
        }
    }
}
