# mistake: always prints a plus sign before the imaginary part
y = 0
for _ in range(int(input())):
    resistance, reactance = map(float, input().split())
    y += 1 / complex(resistance, reactance)
z = 1 / y
print(f"Z={z.real:.5f}+{abs(z.imag):.5f}j")
