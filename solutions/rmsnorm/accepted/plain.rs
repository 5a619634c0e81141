// Masked fused RMSNorm in float64.
use std::io::{self, Read, Write};

// {:.2} alone rounds ties to even and can print -0.00. The fraction is split off first, which is exact.
fn cell(value: f64) -> String {
    let cents = (value.abs().fract() * 100.0).round() as u128;
    let total = value.abs() as u128 * 100 + cents;
    let sign = if value < 0.0 && total > 0 { "-" } else { "" };
    format!("{}{}.{:02}", sign, total / 100, total % 100)
}

fn main() -> io::Result<()> {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text)?;
    let mut numbers = text.split_whitespace().map(|token| token.parse::<f64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let mut out = io::BufWriter::new(io::stdout());

    let (m, n, eps) = (next() as usize, next() as usize, next());
    let gamma: Vec<f64> = (0..n).map(|_| next()).collect();
    let beta: Vec<f64> = (0..n).map(|_| next()).collect();
    for _ in 0..m {
        let (l, alpha) = (next() as usize, next());
        let x: Vec<f64> = (0..n).map(|_| next()).collect();
        let h: Vec<f64> = x.iter().map(|x| x + alpha * next()).collect();
        let energy: f64 = h[..l].iter().map(|value| value * value).sum();
        let rms = (energy / l.max(1) as f64 + eps).sqrt();
        for i in 0..n {
            let scaled = if rms > 0.0 { gamma[i] * h[i] / rms } else { 0.0 };
            write!(out, "{} ", cell(if i < l { scaled + beta[i] } else { 0.0 }))?;
        }
        writeln!(out, "| {} | {}", cell(rms), cell(energy))?;
    }
    out.flush()
}
