#include <stdio.h>

static int is_prime(long number) {
    for (long divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0) return 0;
    return number > 1;
}

static void grow(long number, int left) {
    if (left == 0) {
        printf("%ld\n", number);
        return;
    }
    for (int digit = 1; digit <= 9; digit++) {
        long longer = number * 10 + digit;
        if (is_prime(longer)) grow(longer, left - 1);
    }
}

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    grow(0, n);
    return 0;
}
