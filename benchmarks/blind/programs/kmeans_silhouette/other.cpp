#include <bits/stdc++.h>
using namespace std;
int n, d, k, L[80], S[5];
double X[80][4], C[5][4];
double sq(double *a, double *b) { double s = 0; for (int j = d; j--;) s += (a[j]-b[j])*(a[j]-b[j]); return s; }
int main() {
    cin >> n >> d >> k;
    for (int i = 0; i < n; i++) { L[i] = -1; for (int j = 0; j < d; j++) cin >> X[i][j]; }
    memcpy(C, X, sizeof C);
    for (bool moved = true; moved;) {
        moved = false;
        for (int i = 0; i < n; i++) {
            int b = 0;
            for (int c = 1; c < k; c++) if (sq(X[i], C[c]) < sq(X[i], C[b])) b = c;
            moved |= b != L[i]; L[i] = b;
        }
        fill(S, S+5, 0);
        for (int i = 0; i < n; i++) { int c = L[i]; S[c]++; for (int j = 0; j < d; j++) C[c][j] += (X[i][j]-C[c][j])/S[c]; }
    }
    double in = 0, sil = 0;
    for (int i = 0; i < n; i++) {
        in += sq(X[i], C[L[i]]);
        if (S[L[i]] < 2) continue;
        double t[5] = {}, b = 1e300;
        for (int j = 0; j < n; j++) t[L[j]] += sqrt(sq(X[i], X[j]));
        for (int c = 0; c < k; c++) if (c != L[i] && S[c]) b = min(b, t[c]/S[c]);
        double a = t[L[i]]/(S[L[i]]-1);
        sil += a < b ? 1-a/b : b/a-1;
    }
    for (int c = 0; c < k; c++) printf("%d%c", S[c], c+1 < k ? ' ' : '\n');
    printf("inertia %.3f\nsilhouette %.4f\n", in, sil/n);
}
