distance, time = map(float, input().split())
pace = time / distance
for km in range(1, int(distance) + 1):
    tenths = int(pace * km * 10)
    print(f"{km}km {tenths // 600}:{tenths % 600 / 10:04.1f}")
