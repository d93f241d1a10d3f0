#include <stdio.h>

static int n, seen[20][20]; /* With a border of squares that count as seen. */

static long walk(int r, int c, int left) {
    if (seen[r][c]) return 0;
    if (r == n && c == 1) return left == 1;
    /* Walls on two opposite sides only: the rest of the town would be cut in two. */
    int up = seen[r - 1][c], down = seen[r + 1][c], west = seen[r][c - 1], east = seen[r][c + 1];
    if (up == down && west == east && up != west) return 0;
    seen[r][c] = 1;
    long tours = walk(r - 1, c, left - 1) + walk(r + 1, c, left - 1);
    tours += walk(r, c - 1, left - 1) + walk(r, c + 1, left - 1);
    seen[r][c] = 0;
    return tours;
}

int main(void) {
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i <= n + 1; i++) seen[0][i] = seen[n + 1][i] = seen[i][0] = seen[i][n + 1] = 1;
    long total = walk(1, 1, n * n);
    printf("%ld\n", total);
    return 0;
}
