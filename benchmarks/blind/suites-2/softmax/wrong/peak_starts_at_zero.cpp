// mistake: The peak starts at 0, so a very negative row underflows.
#include <cmath>
#include <cstdio>
#include <cstdlib>

int length[64];
double row[2048];
char word[1024];

const char *next_word() {
    int ch, size = 0;
    while ((ch = getchar_unlocked()) != EOF && ch <= ' ') {}
    for (; ch > ' '; ch = getchar_unlocked())
        if (size < 1023) word[size++] = ch;
    word[size] = 0;
    return word;
}

int main() {
    int B = atoi(next_word()), H = atoi(next_word()), S = atoi(next_word());
    for (int b = 0; b < B; b++) length[b] = atoi(next_word());
    for (int b = 0; b < B; b++)
        for (int s = 0; s < H; s++)
            for (int i = 0; i < S; i++) {
                int seen = i < length[b] ? i + 1 : 0;
                double peak = 0, total = 0;
                for (int j = 0; j < S; j++) {
                    next_word();
                    if (j >= seen) continue;
                    row[j] = atof(word) - (i - j) * (s + 1);
                    peak = fmax(peak, row[j]);
                }
                for (int j = 0; j < seen; j++) total += row[j] = exp(row[j] - peak);
                for (int j = 0; j < S; j++) {
                    double p = j < seen ? row[j] / total : 0;
                    if (p < 4e-5) fputs_unlocked("0.0000", stdout);
                    else printf("%.4f", p);
                    putchar_unlocked(j + 1 < S ? ' ' : '\n');
                }
            }
}
