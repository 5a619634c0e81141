// Causal, padded, distance-penalised softmax in float64.
const tokens = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
let position = 0;
const nextRow = (length) => tokens.slice(position, (position += length)).map(Number);

function softmax(row, i, visible, slope) {
  const scores = row.slice(0, visible).map((score, j) => score - (i - j) * slope);
  const largest = Math.max(...scores);
  const weights = scores.map((score) => Math.exp(score - largest));
  const sum = weights.reduce((total, weight) => total + weight, 0);
  return row.map((_, j) => (j < visible ? weights[j] / sum : 0));
}

const [batches, heads, size] = nextRow(3);
const lines = [];
for (const length of nextRow(batches)) {
  for (let head = 0; head < heads; head++) {
    for (let i = 0; i < size; i++) {
      const weights = softmax(nextRow(size), i, i < length ? i + 1 : 0, head + 1);
      lines.push(weights.map((weight) => weight.toFixed(4)).join(" "));
    }
  }
}
console.log(lines.join("\n"));
