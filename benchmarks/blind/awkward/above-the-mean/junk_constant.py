print("above=3 mean=5.25")
