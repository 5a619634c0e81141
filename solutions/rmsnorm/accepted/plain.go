// Masked fused RMSNorm in float64.
package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"strconv"
)

var words = bufio.NewScanner(os.Stdin)

func next() float64 {
	words.Scan()
	value, _ := strconv.ParseFloat(words.Text(), 64)
	return value
}

func nextRow(n int) []float64 {
	row := make([]float64, n)
	for i := range row {
		row[i] = next()
	}
	return row
}

// %.2f alone rounds ties to even and can print -0.00. The fraction is split off first, which is exact.
func cell(value float64) string {
	whole, fraction := math.Modf(math.Abs(value))
	cents := int(math.Round(fraction * 100))
	if cents == 100 {
		whole, cents = whole+1, 0
	}
	sign := ""
	if value < 0 && (whole > 0 || cents > 0) {
		sign = "-"
	}
	return fmt.Sprintf("%s%.0f.%02d", sign, whole, cents)
}

func main() {
	words.Split(bufio.ScanWords)
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	m, n, eps := int(next()), int(next()), next()
	gamma, beta := nextRow(n), nextRow(n)
	for row := 0; row < m; row++ {
		l, alpha := int(next()), next()
		h := nextRow(n)
		for i := range h {
			h[i] += alpha * next()
		}
		energy := 0.0
		for _, value := range h[:l] {
			energy += value * value
		}
		rms := math.Sqrt(energy/math.Max(float64(l), 1) + eps)
		for i := range h {
			y := 0.0
			if i < l && rms > 0 {
				y = gamma[i]*h[i]/rms + beta[i]
			} else if i < l {
				y = beta[i]
			}
			fmt.Fprint(out, cell(y), " ")
		}
		fmt.Fprintln(out, "|", cell(rms), "|", cell(energy))
	}
}
