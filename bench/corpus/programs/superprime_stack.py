def is_prime(number):
    divisor = 2
    while divisor * divisor <= number:
        if number % divisor == 0:
            return False
        divisor += 1
    return number > 1


def solve(n):
    found, stack = [], [(0, 0)]
    while stack:
        number, length = stack.pop()
        if length == n:
            found.append(number)
            continue
        for digit in range(1, 10):
            if is_prime(10 * number + digit):
                stack.append((10 * number + digit, length + 1))
    return found
