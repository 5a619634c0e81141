#include <bits/stdc++.h>
using namespace std;
int R, C, dr[] = {-1, 1, 0, 0}, dc[] = {0, 0, -1, 1};
double g, p, cost, V[6][6], N[6][6], q[4];
string m[6];
double look(int r, int c) {
    double v[4];
    for (int a = 0; a < 4; a++) {
        int y = r+dr[a], x = c+dc[a];
        v[a] = y < 0 || x < 0 || y >= R || x >= C || m[y][x] == '#' ? V[r][c] : V[y][x];
    }
    for (int a = 0; a < 4; a++) q[a] = g*(v[a]+p*((v[a^2]+v[a^3])/2-v[a]))-cost;
    return *max_element(q, q+4);
}
#define EACH for (int r = 0; r < R; r++) for (int c = 0; c < C; c++)
int main() {
    cin >> R >> C >> g >> p >> cost;
    for (int r = 0; r < R; r++) cin >> m[r];
    EACH V[r][c] = N[r][c] = (m[r][c] == 'G')-(m[r][c] == 'X');
    int it = 0; double d;
    do {
        d = 0; it++;
        EACH if (m[r][c] == '.') N[r][c] = look(r, c), d = max(d, fabs(N[r][c]-V[r][c]));
        memcpy(V, N, sizeof V);
    } while (d >= 1e-6);
    printf("%d\n", it);
    EACH {
        if (m[r][c] == '#') putchar('#'); else printf("%.3f", fabs(V[r][c]) < 5e-4 ? 0.0 : V[r][c]);
        putchar(c+1 < C ? ' ' : '\n');
    }
    EACH if (m[r][c] == '.') { double b = look(r, c); int a = 0; while (q[a] < b-1e-9) a++; m[r][c] = "UDLR"[a]; }
    for (int r = 0; r < R; r++) puts(m[r].c_str());
}
