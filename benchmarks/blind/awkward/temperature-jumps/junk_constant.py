print("6")
