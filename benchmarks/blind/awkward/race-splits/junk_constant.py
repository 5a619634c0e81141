print("1km 5:00.0")
print("2km 10:00.0")
print("3km 15:00.0")
