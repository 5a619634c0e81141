import pandas as pd

n, t = input().split()
df = pd.DataFrame([input().split() for _ in range(int(n))], columns=["name", "value"])
df["value"] = df["value"].astype(float)
means = df.groupby("name")["value"].mean()
means = means[means >= float(t)]
for name, mean in means.items():
    print(f"{name}:{mean:.2f}")
if means.empty:
    print("none")
