# shellcheck shell=bash
# Binaries that link one static library store its descriptors once.  `make check-load` raises
# BINARIES.
. "$SRC/lib.bash"

binaries=${BINARIES:-20}
prepare
prepare_due
for i in $(seq 100); do echo "int library_$i (int x) { return x ? $i : 0; }"; done > library.c
cc --coverage -c library.c
ar rc library.a library.o
for i in $(seq "$binaries"); do
  echo "int library_1 (int); int main (void) { return library_1 (0); }" > "test$i.c"
done
build_one () { cc --coverage -c "$1.c"; cc --coverage "$1.o" library.a -o "$1"; }
run_all () { seq -f ./test%g "$binaries" | xargs -P 16 -n 1 env ${RUN:+"$RUN"}; }
for i in $(seq "$binaries"); do build_one "test$i"; done

copies () { grep -aoF /library.gcda prof.bin | wc -l; }

start_from once.bin
run_all
cat records >> prof.bin
run ./app
check "a fold leaves one copy of the library's descriptor" equal "$(copies)" 1

# A module whose bucket of the index is full is described again.
run_all
check "later runs find their module in the index" test "$(copies)" -le $((1 + binaries / 25))

all_counted () {
  silent convert prof.bin
  entry_counts library_1=$((2 * binaries)) library_2=0
  equal "$(gcda_field library.gcda runs) $(gcda_field test1.gcda runs)" "$((2 * binaries)) 2"
}
check "the library has the runs of all $binaries binaries" all_counted
