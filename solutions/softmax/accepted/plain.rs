// Causal, padded, distance-penalised softmax in float64.
use std::io::{self, Read, Write};

fn softmax(row: &[f64], i: usize, visible: usize, slope: usize) -> Vec<f64> {
    let scores: Vec<f64> = (0..visible).map(|j| row[j] - ((i - j) * slope) as f64).collect();
    let largest = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let weights: Vec<f64> = scores.iter().map(|score| (score - largest).exp()).collect();
    let sum: f64 = weights.iter().sum();
    (0..row.len()).map(|j| if j < visible { weights[j] / sum } else { 0.0 }).collect()
}

fn main() -> io::Result<()> {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text)?;
    let mut numbers = text.split_whitespace().map(|token| token.parse::<f64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let mut out = io::BufWriter::new(io::stdout());

    let (batches, heads, size) = (next() as usize, next() as usize, next() as usize);
    let lengths: Vec<usize> = (0..batches).map(|_| next() as usize).collect();
    for length in lengths {
        for head in 0..heads {
            for i in 0..size {
                let row: Vec<f64> = (0..size).map(|_| next()).collect();
                let weights = softmax(&row, i, if i < length { i + 1 } else { 0 }, head + 1);
                let cells: Vec<String> = weights.iter().map(|weight| format!("{:.4}", weight)).collect();
                writeln!(out, "{}", cells.join(" "))?;
            }
        }
    }
    out.flush()
}
