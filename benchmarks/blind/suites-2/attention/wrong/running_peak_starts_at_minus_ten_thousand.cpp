// mistake: The running maximum starts at -10000, which is above some legal scores.
#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>
using namespace std;

int main() {
    string s;
    for (int ch; (ch = getchar()) != EOF;) s += (char)ch;
    map<string, vector<double>> field;
    map<string, int> brackets;
    string key;
    for (size_t p = 0; p < s.size();) {
        if (s[p] == '"') {
            key.clear();
            for (p++; s[p] != '"';) {
                if (s[p] == '\\') {
                    key += (char)stoi(s.substr(p + 2, 4), nullptr, 16);
                    p += 6;
                } else {
                    key += s[p++];
                }
            }
            p++;
        } else if (s[p] == '-' || isdigit((unsigned char)s[p])) {
            size_t end = s.find_first_not_of("0123456789.+-eE", p);
            field[key].push_back(strtod(s.substr(p, end - p).c_str(), nullptr));
            p = end;
        } else {
            if (s[p] == '[') brackets[key]++;
            p++;
        }
    }
    auto &Q = field["Q"], &K = field["K"], &V = field["V"], &mask = field["mask"];
    int heads = (int)field["heads"][0], n = brackets["Q"] - 1, m = brackets["K"] - 1;
    int width = Q.size() / n, d = width / heads;
    printf("{\"output\": [");
    for (int i = 0; i < n; i++) {
        printf(i ? ", [" : "[");
        for (int h = 0; h < heads; h++) {
            double peak = -1e4, total = 0;
            vector<double> acc(d, 0.0);
            for (int j = 0; j < m; j++) {
                if (mask[i * m + j] == 0) continue;
                double score = 0;
                for (int c = h * d; c < h * d + d; c++) score += Q[i * width + c] * K[j * width + c];
                score /= sqrt((double)d);
                double next = fmax(peak, score), keep = exp(peak - next), w = exp(score - next);
                total = total * keep + w;
                for (int c = 0; c < d; c++) acc[c] = acc[c] * keep + w * V[j * width + h * d + c];
                peak = next;
            }
            for (int c = 0; c < d; c++) printf("%s%.4f", h || c ? ", " : "", total > 0 ? acc[c] / total : 0.0);
        }
        printf("]");
    }
    puts("]}");
}
