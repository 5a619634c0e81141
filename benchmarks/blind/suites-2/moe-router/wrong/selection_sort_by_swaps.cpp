// mistake: A selection sort swaps experts around, which can put equal logits out of index order.
#include <cmath>
#include <cstdio>

int main() {
    int n, E, k, load[64] = {};
    if (scanf("%d %d %d", &n, &E, &k) != 3) return 1;
    while (n--) {
        long double logit[64], weight[64], total = 0;
        int chosen[64];
        for (int e = 0; e < E; e++) chosen[e] = e;
        for (int e = 0; e < E; e++)
            if (scanf("%Lf", &logit[e]) != 1) return 1;
        for (int t = 0; t < k; t++) {
            int place = t;
            for (int e = t + 1; e < E; e++)
                if (logit[chosen[e]] > logit[chosen[place]]) place = e;
            int best = chosen[place];
            chosen[place] = chosen[t];
            chosen[t] = best;
            load[best]++;
            weight[t] = expl(logit[best] - logit[chosen[0]]);
            total += weight[t];
            printf("%d ", best);
        }
        printf("|");
        for (int t = 0; t < k; t++) printf(" %.4Lf", weight[t] / total);
        puts("");
    }
    for (int e = 0; e < E; e++) printf("%d%c", load[e], e + 1 < E ? ' ' : '\n');
}
