d, t = (round(float(s) * 10) for s in input().split())
for km in range(1, d // 10 + 1):
    seconds, tenth = divmod(10 * t * km // d, 10)
    print("%dkm %d:%02d.%d" % (km, *divmod(seconds, 60), tenth))
