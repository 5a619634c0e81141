for _ in range(int(input())):
    homework, midterm, final = map(float, input().split())
    grade = 0.25 * homework + 0.35 * midterm + 0.40 * final
    print(round(grade * 10) / 10)
