class Solution:
    def findLadders(self, beginWord, endWord, wordList):
        unseen, level = set(wordList) - {beginWord}, [[beginWord]]
        while level and not any(ladder[-1] == endWord for ladder in level):
            level = [
                [*ladder, word]
                for ladder in level
                for word in unseen
                if sum(a != b for a, b in zip(word, ladder[-1], strict=True)) == 1
            ]
            unseen -= {ladder[-1] for ladder in level}
        return [ladder for ladder in level if ladder[-1] == endWord]
