print("see above")
