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


flows = load("flows")["flows"]
need(numbers(flows, -1000, 1000) and 2 <= len(flows) <= 15, "bad flows")
need(all(abs(c) >= 10 for c in flows), "a flow is smaller than 10")
signs = [c > 0 for c in flows]
need(not signs[0] and signs[-1] and signs == sorted(signs), "not negative flows followed by positive flows")
