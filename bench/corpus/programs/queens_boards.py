def solve(rows):
    n, memo = len(rows), {}
    full = (1 << n) - 1

    def count(row, cols, left, right):
        if row == n:
            return 1
        key = (cols, left, right)
        if key not in memo:
            given = [col for col in range(n) if rows[row][col] == "Q"]
            allowed = given or [col for col in range(n) if rows[row][col] != "#"]
            bits = [1 << col for col in allowed if len(given) < 2]
            memo[key] = sum(
                count(row + 1, cols | bit, (left | bit) << 1 & full, (right | bit) >> 1)
                for bit in bits
                if not bit & (cols | left | right)
            )
        return memo[key]

    return count(0, 0, 0, 0)
