print("no result here")
