def solve(primary, secondary, options):
    holders = {item: set() for item in primary + secondary}
    for number, option in enumerate(options):
        for item in option:
            holders[item].add(number)

    def select(number):
        removed = []
        for item in options[number]:
            for rival in holders[item]:
                for other in options[rival]:
                    if other != item:
                        holders[other].discard(rival)
            removed.append((item, holders.pop(item)))
        return removed

    def restore(removed):
        for item, rivals in reversed(removed):
            holders[item] = rivals
            for rival in rivals:
                for other in options[rival]:
                    if other != item:
                        holders[other].add(rival)

    def search(chosen):
        left = [item for item in primary if item in holders]
        if not left:
            yield chosen
            return
        for number in sorted(holders[min(left, key=lambda item: len(holders[item]))]):
            removed = select(number)
            yield from search([*chosen, number])
            restore(removed)

    yield from search([])
