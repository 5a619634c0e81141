print("0.0215")
