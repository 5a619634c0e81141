// Masked fused RMSNorm in float64.
const tokens = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
let position = 0;
const next = () => Number(tokens[position++]);
const nextRow = (length) => Array.from({ length }, next);

// toFixed rounds ties away from zero, but switches to an exponent at 1e21 and can print -0.00.
function cell(value) {
  const text = Math.abs(value) < 1e21 ? value.toFixed(2) : `${BigInt(value)}.00`;
  return text === "-0.00" ? "0.00" : text;
}

const [m, n, eps] = nextRow(3);
const gamma = nextRow(n);
const beta = nextRow(n);
const lines = [];
for (let row = 0; row < m; row++) {
  const [l, alpha] = nextRow(2);
  const h = nextRow(n).map((x) => x + alpha * next());
  const energy = h.slice(0, l).reduce((sum, value) => sum + value * value, 0);
  const rms = Math.sqrt(energy / Math.max(l, 1) + eps);
  const y = h.map((value, i) => (i >= l ? 0 : rms > 0 ? (gamma[i] * value) / rms + beta[i] : beta[i]));
  lines.push(`${y.map(cell).join(" ")} | ${cell(rms)} | ${cell(energy)}`);
}
console.log(lines.join("\n"));
