print("could not compute this")
