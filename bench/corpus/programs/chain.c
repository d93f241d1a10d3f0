#include <stdio.h>

static long n, chain[64] = {1};

static int extend(int last, int left) {
    if (left == 0) return chain[last] == n;
    for (int i = last; i >= 0; i--)
        for (int j = i; j >= 0; j--) {
            long term = chain[i] + chain[j];
            if (term <= chain[last] || term << (left - 1) < n) break;
            if (term > n || (left == 1 && term != n)) continue;
            /* Unless only doublings follow, the most that can be reached is this. */
            if (left > 1 && term << (left - 1) != n && (term + chain[last]) << (left - 2) < n)
                continue;
            chain[last + 1] = term;
            if (extend(last + 1, left - 1)) return 1;
        }
    return 0;
}

int main(void) {
    int steps = 0;
    if (scanf("%ld", &n) != 1) return 1;
    while (!extend(0, steps)) steps++;
    for (int i = 0; i <= steps; i++) printf("%ld%c", chain[i], i < steps ? ' ' : '\n');
    return 0;
}
