import json
import sys


def need(ok, reason):
    if not ok:
        sys.exit(reason)


def load(*keys):
    try:
        d = json.load(sys.stdin)
    except ValueError:
        sys.exit("not JSON")
    need(isinstance(d, dict) and set(d) == set(keys), "wrong keys")
    return d


def numbers(v, lo, hi, types=(int, float)):
    return isinstance(v, list) and all(type(e) in types and lo <= e <= hi for e in v)


d = load("shape", "indptr", "indices", "data", "x")
need(numbers(d["shape"], 2, 8, (int,)) and len(d["shape"]) == 2, "bad shape")
rows, cols = d["shape"]
ptr, idx = d["indptr"], d["indices"]
need(numbers(d["x"], -10, 10) and len(d["x"]) == cols, "bad x")
need(numbers(d["data"], -10, 10) and d["data"], "bad data")
need(numbers(idx, 0, cols - 1, (int,)) and len(idx) == len(d["data"]), "bad indices")
need(numbers(ptr, 0, len(idx), (int,)) and len(ptr) == rows + 1, "bad indptr")
need(ptr[0] == 0 and ptr[-1] == len(idx) and ptr == sorted(ptr), "indptr does not run from 0 up to the length of data")
for a, b in zip(ptr, ptr[1:]):
    need(idx[a:b] == sorted(set(idx[a:b])), "the columns of a row do not increase strictly")
