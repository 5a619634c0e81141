// Masked fused RMSNorm in float64.
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.StringTokenizer;

public class Main {
    static StringTokenizer tokens;

    static double next() {
        return Double.parseDouble(tokens.nextToken());
    }

    static double[] nextRow(int n) {
        double[] row = new double[n];
        for (int i = 0; i < n; i++) row[i] = next();
        return row;
    }

    // HALF_UP rounds ties away from zero, and a BigDecimal has no negative zero.
    static String cell(double value) {
        return new BigDecimal(value).setScale(2, RoundingMode.HALF_UP).toPlainString();
    }

    public static void main(String[] args) throws IOException {
        tokens = new StringTokenizer(new String(System.in.readAllBytes()));
        int m = (int) next(), n = (int) next();
        double eps = next();
        double[] gamma = nextRow(n), beta = nextRow(n);
        StringBuilder out = new StringBuilder();
        for (int row = 0; row < m; row++) {
            int l = (int) next();
            double alpha = next(), energy = 0;
            double[] h = nextRow(n);
            for (int i = 0; i < n; i++) h[i] += alpha * next();
            for (int i = 0; i < l; i++) energy += h[i] * h[i];
            double rms = Math.sqrt(energy / Math.max(l, 1) + eps);
            for (int i = 0; i < n; i++) {
                out.append(cell(i >= l ? 0 : rms > 0 ? gamma[i] * h[i] / rms + beta[i] : beta[i])).append(' ');
            }
            out.append("| ").append(cell(rms)).append(" | ").append(cell(energy)).append('\n');
        }
        System.out.print(out);
    }
}
