def chains(n, chain, steps):
    if steps == 0:
        if chain[-1] == n:
            yield chain
    elif chain[-1] << steps >= n:
        for term in {a + b for a in chain for b in chain}:
            if chain[-1] < term <= n:
                yield from chains(n, [*chain, term], steps - 1)


def solve(n):
    steps = 0
    while not (found := list(chains(n, [1], steps))):
        steps += 1
    return found
