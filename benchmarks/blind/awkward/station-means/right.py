from fractions import Fraction

n, t = input().split()
groups = {}
for _ in range(int(n)):
    name, value = input().split()
    groups.setdefault(name, []).append(Fraction(value))
lines = []
for name, values in sorted(groups.items()):
    mean = sum(values) / len(values)
    if mean >= Fraction(t):
        lines.append(f"{name}:{float(mean):.2f}")
print("\n".join(lines) or "none")
