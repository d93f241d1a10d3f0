/* The baseline for counting queens: bit masks and mirror symmetry, as most people write it. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* The ways to finish, with this row's queen among `allowed`. The other masks are attacks on it. */
static uint64_t count(uint32_t all, uint32_t allowed, uint32_t down, uint32_t right, uint32_t left)
{
    if (down == all)
        return 1;
    uint64_t total = 0;
    for (uint32_t untried = allowed & ~(down | right | left); untried; untried &= untried - 1) {
        uint32_t queen = untried & -untried;
        total += count(all, all, down | queen, (right | queen) << 1, (left | queen) >> 1);
    }
    return total;
}

int main(int argc, char **argv)
{
    int n = argc == 2 ? atoi(argv[1]) : 0;
    if (n < 1 || n > 31) {
        fprintf(stderr, "usage: %s N, with N from 1 to 31\n", argv[0]);
        return 2;
    }
    uint32_t all = (1u << n) - 1, half = (1u << n / 2) - 1, middle = (uint32_t)(n % 2) << n / 2;
    uint64_t total = 2 * count(all, half, 0, 0, 0) + count(all, middle, 0, 0, 0);
    printf("%llu\n", (unsigned long long)total);
    return 0;
}
