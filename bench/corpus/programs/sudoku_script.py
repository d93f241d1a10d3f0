import sys


def sees(a, b):
    same_box = a // 27 == b // 27 and a % 9 // 3 == b % 9 // 3
    return a // 9 == b // 9 or a % 9 == b % 9 or same_box


def count(cells):
    options = {
        cell: set("123456789") - {cells[other] for other in PEERS[cell]}
        for cell in range(81)
        if cells[cell] == "."
    }
    if not options:
        return 1
    cell = min(options, key=lambda cell: len(options[cell]))
    return sum(count(cells[:cell] + digit + cells[cell + 1 :]) for digit in options[cell])


PEERS = [[b for b in range(81) if sees(a, b)] for a in range(81)]
line = sys.stdin.readline().strip()
if len(line) != 81:
    raise ValueError("expected 81 cells")
print(count(line))
