print("ash:9.25")
print("oak:9.40")
