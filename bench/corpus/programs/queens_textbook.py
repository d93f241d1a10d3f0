N = 8


def is_safe(board, row, col):
    for r in range(N):
        for c in range(col):
            if board[r][c] and (r == row or abs(r - row) == col - c):
                return False
    return True


def place(board, col):
    if col >= N:
        return True
    for row in range(N):
        if is_safe(board, row, col):
            board[row][col] = 1
            if place(board, col + 1):
                return True
            board[row][col] = 0
    return False


def main():
    board = [[0] * N for _ in range(N)]
    if not place(board, 0):
        print("No solution exists")
        return
    for line in board:
        print(*line)


main()
