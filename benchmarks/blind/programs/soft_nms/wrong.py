import math
from dataclasses import dataclass


@dataclass
class Box:
    idx: int
    cls: str
    x1: int
    y1: int
    x2: int
    y2: int
    score: float

    @property
    def area(self):
        return (self.x2 - self.x1) * (self.y2 - self.y1)

    def iou(self, other):
        w = min(self.x2, other.x2) - max(self.x1, other.x1)
        h = min(self.y2, other.y2) - max(self.y1, other.y1)
        inter = max(0, w * h)
        return inter / (self.area + other.area - inter)


head = input().split()
sigma, floor = float(head[1]), float(head[2])
boxes = []
for i in range(int(head[0])):
    f = input().split()
    boxes.append(Box(i, f[0], *map(int, f[1:5]), float(f[5])))
kept = []
while boxes:
    boxes.sort(key=lambda b: (-b.score, b.idx))
    top = boxes.pop(0)
    if top.score < floor:
        break
    kept.append(top)
    for b in boxes:
        if b.cls == top.cls:
            b.score *= math.exp(-top.iou(b) ** 2 / sigma)
print(len(kept))
for b in kept:
    print("{} {} {:.4f}".format(b.idx, b.cls, b.score))
