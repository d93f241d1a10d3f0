from math import inf


def solve(distances, orders):
    best, shortest, route = None, inf, []

    def drive(farm, empty):
        nonlocal best, shortest
        if empty >= shortest:
            return
        if len(route) == len(orders) and empty + distances[farm][0] < shortest:
            best, shortest = list(route), empty + distances[farm][0]
        for number, (start, end) in enumerate(orders):
            if number not in route:
                route.append(number)
                drive(end, empty + distances[farm][start])
                route.pop()

    drive(0, 0)
    return best
