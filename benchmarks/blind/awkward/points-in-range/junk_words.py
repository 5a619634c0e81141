print("the answer is unknown")
