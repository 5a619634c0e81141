#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int B, H, S;
    cin >> B >> H >> S;
    vector<int> len(B);
    for (int &l : len) cin >> l;
    vector<long double> z(S);
    string word;
    for (int L : len)
        for (int h = 1; h <= H; h++)
            for (int i = 0; i < S; i++) {
                long double peak = 0, sum = 0;
                for (int j = 0; j < S; j++) {
                    cin >> word;
                    if (j > i || i >= L) continue;
                    z[j] = strtold(word.c_str(), nullptr) - (i - j) * h;
                    if (j == 0) peak = z[j], sum = 1;
                    else if (z[j] > peak) sum = sum * expl(peak - z[j]) + 1, peak = z[j];
                    else sum += expl(z[j] - peak);
                }
                for (int j = 0; j < S; j++) {
                    double p = j <= i && i < L ? expl(z[j] - peak) / sum : 0;
                    printf("%.4f%c", p, j + 1 < S ? ' ' : '\n');
                }
            }
}
