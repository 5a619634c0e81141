// Causal, padded, distance-penalised softmax in float64.
import java.io.IOException;
import java.util.StringTokenizer;

public class Main {
    static StringTokenizer tokens;

    static double next() {
        return Double.parseDouble(tokens.nextToken());
    }

    // Turns the first `visible` scores of row i into weights, and the rest into zeros.
    static void softmax(double[] row, int i, int visible, int slope) {
        double largest = Double.NEGATIVE_INFINITY, sum = 0;
        for (int j = 0; j < visible; j++) {
            row[j] -= (i - j) * slope;
            largest = Math.max(largest, row[j]);
        }
        for (int j = 0; j < visible; j++) {
            row[j] = Math.exp(row[j] - largest);
            sum += row[j];
        }
        for (int j = 0; j < row.length; j++) row[j] = j < visible ? row[j] / sum : 0;
    }

    // String.format would take most of the time limit.
    static void appendCell(StringBuilder out, double weight) {
        long units = Math.round(weight * 10000);
        out.append(units / 10000).append('.').append(Long.toString(10000 + units % 10000), 1, 5);
    }

    public static void main(String[] args) throws IOException {
        tokens = new StringTokenizer(new String(System.in.readAllBytes()));
        int batches = (int) next(), heads = (int) next(), size = (int) next();
        int[] lengths = new int[batches];
        for (int batch = 0; batch < batches; batch++) lengths[batch] = (int) next();
        double[] row = new double[size];
        StringBuilder out = new StringBuilder();
        for (int length : lengths) {
            for (int head = 0; head < heads; head++) {
                for (int i = 0; i < size; i++) {
                    for (int j = 0; j < size; j++) row[j] = next();
                    softmax(row, i, i < length ? i + 1 : 0, head + 1);
                    for (int j = 0; j < size; j++) {
                        appendCell(out, row[j]);
                        out.append(j + 1 < size ? ' ' : '\n');
                    }
                }
            }
        }
        System.out.print(out);
    }
}
