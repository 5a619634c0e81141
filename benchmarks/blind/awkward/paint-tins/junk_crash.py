values = []
print(values[0])
