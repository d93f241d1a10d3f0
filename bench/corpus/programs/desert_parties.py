from itertools import combinations, product


def shares(spare, rooms):
    """Each way to hand over as much as will fit."""
    if not rooms:
        yield ()
        return
    most = min(spare, rooms[0])
    for gift in range(min(most, max(0, spare - sum(rooms[1:]))), most + 1):
        for rest in shares(spare - gift, rooms[1:]):
            yield (gift, *rest)


def crosses(days, nomads, last, day, held):
    held = {k: water - nomads[k][1] for k, water in held.items()}
    if min(held.values()) < 0 or day == days:
        return min(held.values()) >= 0
    spare = [held[k] - day * nomads[k][1] for k in held if last[k] == day]
    walkers = [k for k in held if last[k] > day]
    if any(water < 0 for water in spare):
        return False
    for gifts in shares(sum(spare), [nomads[k][0] - held[k] for k in walkers]):
        after = {k: held[k] + gift for k, gift in zip(walkers, gifts, strict=True)}
        if crosses(days, nomads, last, day + 1, after):
            return True
    return False


def parties(days, nomads, size):
    for members in combinations(range(len(nomads)), size):
        for turns in product(range(1, days + 1), repeat=size):
            last = dict(zip(members, turns, strict=True))
            if days in turns and crosses(days, nomads, last, 1, {k: nomads[k][0] for k in last}):
                yield sorted(last.items())


def solve(days, nomads):
    for size in range(1, len(nomads) + 1):
        if found := list(parties(days, nomads, size)):
            return found
    return []
