class Solution:
    def solveNQueens(self, n):
        self.boards = []
        self.search([["."] * n for _ in range(n)], 0)
        return self.boards

    def search(self, board, row):
        if row == len(board):
            self.boards.append(["".join(line) for line in board])
            return
        for col in range(len(board)):
            if not self.attacked(board, row, col):
                board[row][col] = "Q"
                self.search(board, row + 1)
                board[row][col] = "."

    def attacked(self, board, row, col):
        for up in range(1, row + 1):
            for c in (col - up, col, col + up):
                if 0 <= c < len(board) and board[row - up][c] == "Q":
                    return True
        return False
