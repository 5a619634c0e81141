import heapq
import json
import math
import sys


def log_softmax(row):
    m = max(row)
    z = m + math.log(sum(math.exp(v - m) for v in row))
    return [v - z for v in row]


def main():
    task = json.load(sys.stdin)
    vocab, width = task["vocab"], task["beam"]
    eos = len(vocab) - 1
    live, done = [(0.0, [])], []
    for table in task["logits"]:
        heap = []
        for cost, seq in live:
            for tok, lp in enumerate(log_softmax(table[seq[-1] if seq else 0])):
                heapq.heappush(heap, (cost - lp, seq + [tok]))
        live = []
        for _ in range(min(width - len(done), len(heap))):
            item = heapq.heappop(heap)
            (done if item[1][-1] == eos else live).append(item)
    ranked = sorted((cost / len(seq) ** task["alpha"], seq) for cost, seq in done + live)
    for cost, seq in ranked[:width]:
        print(f"{-cost:.4f}", *(vocab[t] for t in seq))


if __name__ == "__main__":
    main()
