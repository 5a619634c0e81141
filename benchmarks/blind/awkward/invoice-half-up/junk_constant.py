print("12.50")
print("48.75")
print("60.00")
print("total=121.25")
