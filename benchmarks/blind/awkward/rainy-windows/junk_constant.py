print("2-4:5.1")
print("3-5:4.8")
