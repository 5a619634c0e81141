#include <cmath>
#include <cstdio>
#include <iostream>
using namespace std;
double X[20][7], A[7][7], B[7][4];
int y[20];
void put(double *v, int k) {
    for (int i = 0; i < k; i++) printf("%.4f%c", fabs(v[i]) < 5e-5 ? 0.0 : v[i], i+1 < k ? ' ' : '\n');
}
int main() {
    int n, d, h, c, T; double lr, loss = 0;
    cin >> n >> d >> h >> c >> T >> lr;
    for (int i = 0; i < n; i++) { for (int j = 0; j < d; j++) cin >> X[i][j]; X[i][d] = 1; }
    for (int i = 0; i < n; i++) cin >> y[i];
    for (int i = 0; i < d; i++) for (int j = 0; j < h; j++) cin >> A[i][j];
    for (int i = 0; i < h; i++) for (int j = 0; j < c; j++) cin >> B[i][j];
    for (int t = 0;; t++) {
        double gA[7][7] = {}, gB[7][4] = {};
        loss = 0;
        for (int i = 0; i < n; i++) {
            double u[7] = {}, z[4] = {}, s = 0;
            for (int j = 0; j < h; j++) { for (int k = 0; k <= d; k++) u[j] += X[i][k]*A[k][j]; u[j] = tanh(u[j]); }
            u[h] = 1;
            for (int k = 0; k < c; k++) { for (int j = 0; j <= h; j++) z[k] += u[j]*B[j][k]; s += exp(z[k]); }
            loss += log(s) - z[y[i]];
            for (int k = 0; k < c; k++) {
                double g = exp(z[k])/s - (k == y[i]);
                for (int j = 0; j <= h; j++) {
                    gB[j][k] += g*u[j];
                    for (int a = 0; a <= d; a++) gA[a][j] += g*B[j][k]*(1-u[j])*(1+u[j])*X[i][a];
                }
            }
        }
        if (t == T) break;
        for (int j = 0; j <= h; j++) {
            for (int a = 0; a <= d; a++) A[a][j] -= lr/n*gA[a][j];
            for (int k = 0; k < c; k++) B[j][k] -= lr/n*gB[j][k];
        }
    }
    printf("%.6f\n", loss/n);
    for (int i = 0; i < d; i++) put(A[i], h);
    put(B[h], c);
}
