#include <cmath>
#include <cstdio>
double W[20][10], b[20], u[10], c[5];
double sg(double x) { return 0.5*(1+tanh(x/2)); }
int main() {
    int T, d, h;
    scanf("%d %d %d", &T, &d, &h);
    for (int i = 0; i < 4*h; i++) for (int j = 0; j < d+h; j++) scanf("%lf", &W[i][j]);
    for (int i = 0; i < 4*h; i++) scanf("%lf", b+i);
    while (T--) {
        double z[20];
        for (int j = 0; j < d; j++) scanf("%lf", u+j);
        for (int i = 0; i < 4*h; i++) { z[i] = b[i]; for (int j = d+h; j--;) z[i] += W[i][j]*u[j]; }
        for (int i = 0; i < h; i++) {
            c[i] = c[i]*sg(z[h+i])+tanh(z[2*h+i])*sg(z[i]);
            u[d+i] = tanh(c[i])*sg(z[3*h+i]);
            printf("%g%c", lround(u[d+i]*1000)/1000.0, i+1 < h ? ' ' : '\n');
        }
    }
}
