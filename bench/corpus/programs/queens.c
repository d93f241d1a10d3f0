#include <stdio.h>

static int n, column[64], rising[128], falling[128];
static long total;

static void place(int row) {
    if (row == n) {
        total++;
        return;
    }
    for (int col = 0; col < n; col++) {
        int up = row + col, down = row - col + n;
        if (column[col] || rising[up] || falling[down]) continue;
        column[col] = rising[up] = falling[down] = 1;
        place(row + 1);
        column[col] = rising[up] = falling[down] = 0;
    }
}

int main(void) {
    if (scanf("%d", &n) != 1) return 1;
    place(0);
    printf("%ld\n", (long)total);
    return 0;
}
