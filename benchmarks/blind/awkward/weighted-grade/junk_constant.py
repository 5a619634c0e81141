print("65.0")
print("72.5")
print("58.4")
