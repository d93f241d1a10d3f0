def solve(primary, secondary, options):
    parsed = [dict(item.partition(":")[::2] for item in option) for option in options]

    def agrees(option, taken):
        return all(taken[item] == colour != "" for item, colour in option.items() if item in taken)

    def search(taken):
        item = next((item for item in primary if item not in taken), None)
        if item is None:
            return []
        for number, option in enumerate(parsed):
            if item in option and agrees(option, taken):
                rest = search(taken | option)
                if rest is not None:
                    return [number, *rest]
        return None

    return search({})
