"""Print a program of random control flow, valid as C and as C++.  Usage: random_program.py SEED

It has no undefined behaviour and always ends, so every build must count it alike.  Its functions
leave early by longjmp in C and by exceptions in C++, and its last call may end in exit.
"""
import random
import sys

FUNCTIONS = 12

PROLOGUE = """\
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
static unsigned data[64], fuel, ending;
static volatile unsigned sink;
static char bytes[64];
#ifdef __cplusplus
#define ESCAPE() throw 1
#define TRY try
#define CATCH catch (int)
#define GUARD guard cleanup
struct guard { ~guard () { if (data[3] & 1) sink = 1; } };
#else
static jmp_buf escape;
#define ESCAPE() longjmp (escape, 1)
#define TRY if (1)
#define CATCH else
#define GUARD
#endif
__attribute__ ((noipa)) static void may_leave (unsigned x)
{ if (x % 23 == 0) { if (ending) exit (0); ESCAPE (); } }
"""

EPILOGUE = """\
__attribute__ ((noipa)) static void attempt (unsigned (*f) (unsigned, unsigned), unsigned x)
{
  fuel = 300;
#ifdef __cplusplus
  try { sink = f (x, x * 7); } catch (int) {}
#else
  if (!setjmp (escape)) sink = f (x, x * 7);
#endif
}
int main (void)
{
  for (unsigned i = 0; i < 64; i++) data[i] = i * 2654435761u >> 9;
  for (unsigned i = 0; i < 400; i++) { ending = i > 380; %s }
}
"""


class Function:
    """Writes function number INDEX, which may call those before it."""

    def __init__(self, dice: random.Random, index: int) -> None:
        self.dice = dice
        self.index = index
        self.loops = 0
        self.makes_calls = index > 0 and dice.random() < 0.7

    def value(self, depth: int = 2) -> str:
        if depth == 0 or self.dice.random() < 0.3:
            return self.dice.choice(["x", "y", "z", f"{self.dice.randrange(20)}u", "data[x & 63]"])
        left, right = self.value(depth - 1), self.value(depth - 1)
        return self.dice.choice([f"({left} + {right})", f"({left} ^ {right})",
                                 f"({left} * 5 + {right})", f"({left} >> 3)",
                                 f"({left} > {right} ? {self.value(0)} : {self.value(0)})"])

    def condition(self) -> str:
        simple = self.dice.choice([f"{self.value()} & 1", f"{self.value()} % 7 == 0",
                                   f"{self.value(1)} < {self.value(1)}", "y == 3"])
        if self.dice.random() < 0.25:
            return f"({simple}) {self.dice.choice(['&&', '||'])} ({self.condition()})"
        return simple

    def call(self) -> str:
        first, second = (f"f{self.dice.randrange(self.index)}" for _ in range(2))
        arguments = f"({self.value(1)}, {self.value(0)})"
        return "if (fuel) { fuel--; %s }" % self.dice.choice([
            f"x += {first} {arguments};", f"z ^= {first} {arguments};",
            f"return {first} {arguments};",
            f"unsigned (*p) (unsigned, unsigned) = {self.condition()} ? {first} : {second};"
            f" y += p {arguments};",
            f"TRY {{ GUARD; x += {first} {arguments}; }} CATCH {{ z++; }}",
            f"may_leave ({self.value()});", "if (x % 31 == 0) ESCAPE ();"])

    def simple_statement(self, in_loop: bool) -> str:
        roll = self.dice.random()
        if self.makes_calls and roll < 0.25:
            return self.call()
        if roll > 0.8:
            jumps = ["return x;", "goto out;"] + 2 * in_loop * ["break;", "continue;"]
            return f"if ({self.condition()}) {self.dice.choice(jumps)}"
        if roll > 0.72:
            return self.dice.choice([f"x += y % (1 + ({self.value()} & 7));", "sink = x;",
                                     f"z += x / (1 + ({self.value()} & 3));", '__asm__ ("");',
                                     f"memset (bytes, 0, {self.value()} & 15);"])
        return f"{self.dice.choice(['x', 'y', 'z', 'data[y & 63]'])} += {self.value()};"

    def loop(self, depth: int) -> str:
        self.loops += 1
        i = f"i{self.loops}"
        limit = self.dice.choice(["3", f"{self.value(1)} & 7", "y & 3"])
        start = f"unsigned {i} = 0, n{i} = {limit}; "
        body = f"x += {i}; {self.block(depth - 1, True)}"
        return "{ %s%s }" % (start, self.dice.choice([
            f"for (; {i} < n{i}; {i}++) {{ {body} }}",
            f"do {{ {body} }} while ({i}++ < n{i});",
            f"for (;;) {{ if ({i}++ > n{i}) break; {body} }}",
            f"if (x & 2) goto into{i}; while ({i}++ < n{i}) {{ z++; into{i}: {body} }}",
            f"for (; {i} < n{i} * 8; {i}++) data[{i}] += {self.value(0)};"]))

    def statement(self, depth: int, in_loop: bool) -> str:
        roll = self.dice.random()
        if depth == 0 or roll < 0.4:
            return self.simple_statement(in_loop)
        if roll < 0.7:
            return self.loop(depth)
        first, second = (self.block(depth - 1, in_loop) for _ in range(2))
        if roll < 0.93:
            return f"if ({self.condition()}) {{ {first} }} else {{ {second} }}"
        return (f"switch ({self.value()} % 6) {{ case 0: z++; case 1: {{ {first} }} break;"
                f" case 2: y = 1; break; case 4: {{ {second} }} }}")

    def block(self, depth: int, in_loop: bool) -> str:
        return "\n".join(self.statement(depth, in_loop) for _ in range(self.dice.randint(1, 3)))

    def text(self) -> str:
        prefix = self.dice.choice(["static", "static inline", "", "__attribute__ ((noinline))",
                                   "__attribute__ ((noinline)) static"])
        return (f"{prefix} unsigned f{self.index} (unsigned x, unsigned y)\n{{ unsigned z = 1;\n"
                f"{self.block(self.dice.randint(1, 3), False)}\nout: return x + y + z; }}")


def main() -> None:
    dice = random.Random(int(sys.argv[1]))
    print(PROLOGUE)
    for index in range(FUNCTIONS):
        print(Function(dice, index).text())
    print(EPILOGUE % " ".join(f"attempt (f{index}, i);"
                              for index in dice.sample(range(FUNCTIONS), FUNCTIONS // 2)))


if __name__ == "__main__":
    main()
