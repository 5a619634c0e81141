parts = [complex(*map(float, input().split())) for _ in range(int(input()))]
z = parts.pop()
while parts:
    w = parts.pop()
    z = z * w / (z + w)
print("Z=%.5f%+.5fj" % (z.real, z.imag))
