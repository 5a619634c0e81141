print("0.125")
