# Filling the first friend first turns down some valid parties, but only ones with a member to
# spare: water is lost only when all are full, so whoever falls short has been of no use.
from itertools import combinations, product


def crosses(days, party, turns):
    held = [capacity for capacity, _ in party]
    for day in range(1, days + 1):
        spare = 0
        for k, (_, drink) in enumerate(party):
            if turns[k] >= day:
                held[k] -= drink
            if turns[k] == day < days:
                held[k] -= day * drink
                spare += held[k]
        if min(held) < 0:
            return False
        for k, (capacity, _) in enumerate(party):
            if turns[k] > day:
                gift = min(spare, capacity - held[k])
                held[k] += gift
                spare -= gift
    return True


def solve(days, nomads):
    for size in range(1, len(nomads) + 1):
        for party in combinations(nomads, size):
            for turns in product(range(1, days + 1), repeat=size):
                if days in turns and crosses(days, party, turns):
                    return size
    return None
