#include <cstdio>

int main() {
    double ax, ay, bx, by, cx, cy, dx, dy;
    scanf("%lf %lf %lf %lf %lf %lf %lf %lf", &ax, &ay, &bx, &by, &cx, &cy, &dx, &dy);
    double den = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx);
    double t = ((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)) / den;
    printf("P=(%.4f,%.4f)\n", ax + t * (bx - ax), ay + t * (by - ay));
}
