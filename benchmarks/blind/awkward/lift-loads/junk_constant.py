print("4 5.8")
print("3 5.1")
print("2 2.7")
