print("3")
print("5.000")
print("2.500")
print("1.250")
