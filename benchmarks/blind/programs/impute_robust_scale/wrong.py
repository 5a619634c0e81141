import csv
import statistics as st
import sys

reader = csv.DictReader(sys.stdin)
records = list(reader)
for name in reader.fieldnames:
    cells = [rec[name] for rec in records]
    known = [float(c) for c in cells if c != "?"]
    fill = st.median(known)
    column = [fill if c == "?" else float(c) for c in cells]
    q1, _, q3 = st.quantiles(known, n=4, method="inclusive")
    low, high = q1 - 1.5 * (q3 - q1), q3 + 1.5 * (q3 - q1)
    outliers = sum(v < low - 1e-9 or v > high + 1e-9 for v in column)
    column = [min(max(v, low), high) for v in column]
    print(f"{name:<8}{cells.count('?'):>4}{outliers:>4}{st.mean(column):12.4f}{st.stdev(column):12.4f}")
