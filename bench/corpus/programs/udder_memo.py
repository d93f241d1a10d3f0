def solve(distances, orders):
    memo = {}

    def rest(farm, served):
        if served == (1 << len(orders)) - 1:
            return distances[farm][0]
        key = (farm, served)
        if key not in memo:
            memo[key] = min(
                distances[farm][start] + distances[start][end] + rest(end, served | 1 << number)
                for number, (start, end) in enumerate(orders)
                if not served >> number & 1
            )
        return memo[key]

    return rest(0, 0)
