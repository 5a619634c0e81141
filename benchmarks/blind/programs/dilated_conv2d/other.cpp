#include <cmath>
#include <cstdio>
#include <iostream>
using namespace std;
double im[3][12][12], o[3][20][20];
int main() {
    int C, H, W, F, K, s, p, d;
    cin >> C >> H >> W >> F >> K >> s >> p >> d;
    for (int c = 0; c < C; c++) for (int i = 0; i < H; i++) for (int j = 0; j < W; j++) cin >> im[c][i][j];
    int oh = (H+2*p-d*(K-1)-1)/s+1, ow = (W+2*p-d*(K-1)-1)/s+1;
    for (int f = 0; f < F; f++) for (int c = 0; c < C; c++) for (int k = 0; k < K*K; k++) {
        double w; cin >> w;
        for (int i = 0; i < oh; i++) for (int j = 0; j < ow; j++) {
            int y = i*s-p+k/K*d, x = j*s-p+k%K*d;
            if (y >= 0 && y < H && x >= 0 && x < W) o[f][i][j] += w*im[c][y][x];
        }
    }
    printf("%d %d\n", oh, ow);
    for (int f = 0; f < F; f++) {
        double b; cin >> b;
        for (int i = 0; i < oh; i++) for (int j = 0; j < ow; j++) {
            double v = o[f][i][j]+b;
            if (v < 0) v /= 10;
            printf("%.3f%c", fabs(v) < 5e-4 ? 0.0 : v, j+1 < ow ? ' ' : '\n');
        }
    }
}
