# mistake: rounds each weighted part before adding them
for _ in range(int(input())):
    homework, midterm, final = map(float, input().split())
    grade = round(0.25 * homework, 1) + round(0.35 * midterm, 1) + round(0.40 * final, 1)
    print(round(grade * 10) / 10)
