from collections import deque
from string import ascii_lowercase


def solve(start, goal, words):
    unseen, queue = set(words) - {start}, deque([[start]])
    while queue:
        ladder = queue.popleft()
        word = ladder[-1]
        if word == goal:
            return ladder
        for place in range(len(word)):
            for letter in ascii_lowercase:
                changed = word[:place] + letter + word[place + 1 :]
                if changed in unseen:
                    unseen.remove(changed)
                    queue.append([*ladder, changed])
    return None
