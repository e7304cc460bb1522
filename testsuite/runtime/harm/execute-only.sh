# shellcheck shell=bash
# The runtime keeps no data among its code, so a program may make its text unreadable.
. "$TEST_LIB/scenario.sh"

require "x86-64" test "$TARGET_ARCH" = x86_64
cat >main.c <<'END'
__attribute__ ((noipa)) int step (int x) { return 100 % x; }
int (*volatile pointer) (int) = step;
int main (void) { for (int i = 1; i <= 50; i++) pointer (i); }
END
cc -O2 -fprofile-generate -ftest-coverage -Wl,-z,separate-code main.c -o app
"$PYTHON" -S - <<'END'
import struct
with open("app", "r+b") as file:
    header = file.read(64)
    (start,), (size, count) = struct.unpack_from("<Q", header, 32), struct.unpack_from("<HH", header, 54)
    for at in range(start, start + size * count, size):
        file.seek(at)
        if struct.unpack("<II", file.read(8)) == (1, 5):  # PT_LOAD, PF_R | PF_X
            file.seek(at + 4)
            file.write(struct.pack("<I", 1))
END
check "it counts" enters "main=1 step=50" run ./app
grep -qw ospke /proc/cpuinfo || unsupported "only protection keys would make a read fault"
