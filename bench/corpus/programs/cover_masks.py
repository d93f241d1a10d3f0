def solve(primary, secondary, options):
    bit = {item: 1 << place for place, item in enumerate(primary + secondary)}
    masks = [sum(bit[item] for item in option) for option in options]
    wanted = sum(bit[item] for item in primary)

    def count(used):
        left = wanted & ~used
        if not left:
            return 1
        lowest = left & -left
        return sum(count(used | mask) for mask in masks if mask & lowest and not mask & used)

    return count(0)
