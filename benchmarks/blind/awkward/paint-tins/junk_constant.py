print("tins=14 spare=0.60m2")
