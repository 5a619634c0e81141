# mistake: keeps only the leading term of each series, which is not enough for long arcs
radius, s = map(float, input().split())
print(f"sagitta={s * s / (8 * radius):.6e}")
print(f"excess={s ** 3 / (24 * radius ** 2):.6e}")
