#include <cstdio>
#include <vector>
using namespace std;
int n, m, up[200], deg[200];
double e, x[200], y[200];
int root(int a) { return up[a] == a ? a : up[a] = root(up[a]); }
bool adj(int a, int b) { return (x[a]-x[b])*(x[a]-x[b]) + (y[a]-y[b])*(y[a]-y[b]) <= e*e; }
int main() {
    scanf("%d %lf %d", &n, &e, &m);
    for (int i = 0; i < n; i++) scanf("%lf %lf", x+i, y+i), up[i] = i;
    for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) deg[i] += adj(i, j);
    for (int i = 0; i < n; i++) for (int j = 0; j < i; j++)
        if (deg[i] >= m && deg[j] >= m && adj(i, j)) up[root(i)] = root(j);
    vector<int> id(n, -1), lab(n, -1);
    int k = 0, noise = 0;
    for (int i = 0; i < n; i++) if (deg[i] >= m && id[root(i)] < 0) id[root(i)] = k++;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++)
            if (deg[j] >= m && adj(i, j) && (lab[i] < 0 || id[root(j)] < lab[i])) lab[i] = id[root(j)];
        noise += lab[i] < 0;
    }
    printf("%d %d\n", k, noise);
    for (int i = 0; i < n; i++) printf("%d%c", lab[i], i+1 < n ? ' ' : '\n');
    for (int c = 0; c < k; c++) {
        double a = 0, b = 0; int s = 0;
        for (int i = n-1; i >= 0; i--) if (lab[i] == c) a += x[i], b += y[i], s++;
        printf("%d %.4f %.4f\n", s, a/s, b/s);
    }
}
