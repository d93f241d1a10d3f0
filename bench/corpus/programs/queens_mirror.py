def solve(n):
    full = (1 << n) - 1

    def count(cols, left, right):
        if cols == full:
            return 1
        total, free = 0, full & ~(cols | left | right)
        while free:
            bit = free & -free
            free ^= bit
            total += count(cols | bit, (left | bit) << 1, (right | bit) >> 1)
        return total

    def starting(col):
        return count(1 << col, 2 << col, 1 << col >> 1)

    half = sum(starting(col) for col in range(n // 2))
    middle = starting(n // 2) if n % 2 else 0
    return 2 * half + middle
