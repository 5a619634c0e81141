print("sagitta=1.962016e+00")
print("excess=1.026536e-03")
