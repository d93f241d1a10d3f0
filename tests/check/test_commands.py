"""Programs in other languages, which `check` can only run."""

import shutil
import subprocess
import sys

import check_programs as p
import pytest
import support
from check_support import (
    LONG,
    assert_offer_passes,
    assert_replays,
    edited,
    fails,
    passes,
    refusal,
    write,
)

pytestmark = pytest.mark.slow


def compiled(source, name="mine"):
    if not shutil.which("cc"):
        pytest.skip("no C compiler")
    subprocess.run(["cc", "-w", "-o", name, write(source, f"{name}.c")], check=True)
    return [f"./{name}"]


QUEENS = r"""
#include <stdio.h>
#include <stdlib.h>
int n, col[20], total;
void place(int row) {
    if (row == n) {
        if (total++ < 3)
            for (int r = 0; r < n; r++) printf("%d%c", col[r] + 1, r + 1 < n ? ' ' : '\n');
        return;
    }
    for (int c = 0, r; c < n; c++) {
        for (r = 0; r < row && col[r] != c && abs(col[r] - c) != row - r; r++);
        if (r == row) { col[row] = c; place(row + 1); }
    }
}
int main(void) {
    if (!freopen("checker.in", "r", stdin) || !freopen("checker.out", "w", stdout)) return 1;
    scanf("%d", &n);
    place(0);
    printf("%d\n", total);
}
"""


def test_listing_fewer_than_the_total_is_offered_the_ask_count():
    message = refusal("queens", compiled(QUEENS))
    assert "--ask count" in message
    assert_offer_passes(message, LONG)


def test_a_signal_is_a_crash():
    source = edited(QUEENS, "place(0);", "if (n == 5) *(volatile int *)0 = 1; place(0);")
    result = fails("queens", compiled(source), "crash", ask="count")
    assert ("access violation" if support.WINDOWS else "SIGSEGV") in result.failure.summary
    assert result.failure.replay.endswith("--instance 5 -- ./mine")
    assert_replays(result)


def test_a_failed_assertion_is_a_crash_and_a_negative_exit_status_is_not():
    source = "#include <assert.h>" + edited(QUEENS, "place(0);", "assert(n != 5); place(0);")
    assert fails("queens", compiled(source), "crash", ask="count").failure.instance == "5"
    source = edited(QUEENS, "total);", "total); return -1;")
    passes("queens", compiled(source), ask="count")


def test_a_command_that_ignores_its_input_is_said_to():
    source = edited(edited(QUEENS, 'scanf("%d", &n);', "n = 6;"), "total++ < 3", "total++ < 0")
    assert "instance written in" in refusal("queens", compiled(source))


@pytest.mark.parametrize("budget", [LONG, 0.001])
def test_a_command_that_solves_a_sudoku_of_its_own_is_not_blamed_for_changing_our_clues(budget):
    rows = ["".join(str((3 * r + r // 3 + c) % 9 + 1) for c in range(9)) for r in range(9)]
    assert "instance written in" in refusal(
        "sudoku", [sys.executable, "-c", f"print(*{rows}, sep=chr(10))"], budget=budget
    )


MAZE = r"""
#include <stdio.h>
#include <string.h>
char rows[999][999];
int far[999][999], dy[] = {0, 0, 1, -1}, dx[] = {1, -1, 0, 0};
int main(void) {
    int height, width, y = 0, x = 0, changed = 1;
    scanf("%d %d", &height, &width);
    for (int r = 1; r <= height; r++) {
        scanf("%s", rows[r] + 1);
        for (int c = 1; c <= width; c++) {
            if (rows[r][c] == 'A') y = r, x = c;
            far[r][c] = rows[r][c] == 'B';
        }
    }
    for (int step = 1; changed; step++) {
        changed = 0;
        for (int r = 1; r <= height; r++) for (int c = 1; c <= width; c++)
            for (int d = 0; d < 4; d++)
                if (!far[r][c] && rows[r][c] != '#' && far[r + dy[d]][c + dx[d]] == step)
                    changed = far[r][c] = step + 1;
    }
    if (!far[y][x]) { puts("NO"); return 0; }
    printf("YES\n%d\n", far[y][x] - 1);
    for (int d = 0; far[y][x] > 1; d = (d + 1) % 4)
        if (far[y + dy[d]][x + dx[d]] == far[y][x] - 1) putchar("RLDU"[d]), y += dy[d], x += dx[d];
    puts("");
}
"""


def test_a_contest_program_is_handed_a_size_line_and_its_own_marks():
    assert "--stdin" in passes("maze", compiled(MAZE), sizes="2..30").assumed


def test_a_java_class_is_handed_the_file_that_it_opens():
    # A Mac without Java has a `javac` that only says so.
    if not shutil.which("javac") or subprocess.run(["javac", "-version"]).returncode:
        pytest.skip("no Java compiler")
    source = """
        import java.io.*;
        import java.math.BigInteger;

        public class Ribs {
            static void extend(PrintStream out, int number, int digits) {
                if (digits == 0) out.println(number);
                for (int next = 10 * number; digits > 0 && next < 10 * number + 10; next++)
                    if (BigInteger.valueOf(next).isProbablePrime(40)) extend(out, next, digits - 1);
            }
            public static void main(String[] words) throws IOException {
                int digits = new FileInputStream("sprime.in").read() - '0';
                extend(new PrintStream("sprime.out"), 0, digits);
            }
        }
    """
    subprocess.run(["javac", write(source, "Ribs.java")], check=True)
    passes("superprime", ["java", "Ribs"], sizes="1..2")


def test_a_slow_start_under_a_wrapper_is_no_hang():
    slow = "import time\nwhile time.process_time() < 1.2: pass\nprint(2 * (input() == '4'))"
    wrapper = "import subprocess, sys; subprocess.run([sys.executable, sys.argv[1]])"
    passes("queens", [sys.executable, "-c", wrapper, write(slow)], sizes="4..4", budget=10)


@support.needs_ulimit
def test_output_that_twofold_cannot_store_is_not_blamed_on_the_program(monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # Python would cache cut-off files.
    file = write(p.queens_solve("for s in placements(n): print(s)"))
    words = ["check", "queens", f"{file}:solve", "--sizes", "1..7"]
    done = support.twofold(*words, preexec_fn=support.files_limited_to(512))
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    assert "ulimit -f" in done.stderr
