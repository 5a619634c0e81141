// Causal, padded, distance-penalised softmax in float64.
package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
)

var words = bufio.NewScanner(os.Stdin)

func nextRow(n int) []float64 {
	row := make([]float64, n)
	for i := range row {
		words.Scan()
		row[i], _ = strconv.ParseFloat(words.Text(), 64)
	}
	return row
}

// softmax returns the weights of row i, given its visible scores.
func softmax(scores []float64, size, i, slope int) []float64 {
	weights := make([]float64, size)
	largest, sum := math.Inf(-1), 0.0
	for j := range scores {
		scores[j] -= float64((i - j) * slope)
		largest = math.Max(largest, scores[j])
	}
	for j, score := range scores {
		weights[j] = math.Exp(score - largest)
		sum += weights[j]
	}
	for j := range scores {
		weights[j] /= sum
	}
	return weights
}

func main() {
	words.Split(bufio.ScanWords)
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	header := nextRow(3)
	batches, heads, size := int(header[0]), int(header[1]), int(header[2])
	cells := make([]string, size)
	for _, length := range nextRow(batches) {
		for head := 0; head < heads; head++ {
			for i := 0; i < size; i++ {
				visible := 0
				if i < int(length) {
					visible = i + 1
				}
				for j, weight := range softmax(nextRow(size)[:visible], size, i, head+1) {
					cells[j] = strconv.FormatFloat(weight, 'f', 4, 64)
				}
				fmt.Fprintln(out, strings.Join(cells, " "))
			}
		}
	}
}
