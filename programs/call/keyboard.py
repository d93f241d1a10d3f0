"""Stands in for `input`. A script's process imports this, so it is light."""

import sys

MOST_PROMPTS = 20_000
MOST_REPEATS = 50  # Of a prompt that asks for the instance again.


class TooManyPrompts(BaseException):
    pass


class Keyboard:
    """It types the lines that were given, and then empty ones, which answer "More?"."""

    def __init__(self, input_file: str, expects_end: bool) -> None:
        self._input_file = input_file
        self._expects_end = expects_end  # The program reads until EOFError.
        self._answered: set[object] = set()  # The places in the program that were given a line.
        self.empty_lines = 0
        self.asks_again = False

    def __call__(self, prompt: object = "") -> str:
        caller = sys._getframe(1)
        place = (caller.f_code, caller.f_lineno)
        wants_file = "file" in str(prompt).lower() and place not in self._answered
        if line := self._input_file if wants_file else sys.stdin.readline():
            self._answered.add(place)
            print()  # As the Enter key would, so that an answer does not share a prompt's line.
            return line.removesuffix("\n")
        if self._expects_end and not prompt:
            raise EOFError
        self.empty_lines += 1
        self.asks_again |= place in self._answered
        if self.empty_lines > (MOST_REPEATS if place in self._answered else MOST_PROMPTS):
            raise TooManyPrompts
        print(prompt)
        return ""
