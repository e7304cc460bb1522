# shellcheck shell=bash
# Loading libraries again and again, or many of them, costs little room and loses nothing.
. "$TEST_LIB/scenario.sh"

echo 'void small (void) {}' >small.c
awk 'BEGIN { print "static void call (void) {}\nvoid large (void) {"
  for (i = 0; i < 600; i++) print "call ();"; print "}" }' >large.c
for name in small large; do
  cc --coverage -fPIC -c $name.c
  cc --coverage -shared $name.o -o $name.so
done
cc --coverage -pthread "$SRC/reloading.c" -ldl -o reloading

# after_cycles N: sets $length to that of the side file.
after_cycles () {
  forget_runs
  exits_with 137 run ./reloading "$1"
  length=$(stat -c %s prof.bin.live.0)
  silent convert prof.bin
  entry_counts "small=$((2 * $1))" "large=$((2 * $1))"
  equal "$(gcda_field small.gcda runs)" "$1"
}

stays_short () {
  after_cycles 5
  local early=$length
  after_cycles 200
  ((length <= 2 * early)) || complain "$early bytes after 5 cycles, $length after 200"
}
check "200 cycles" stays_short

# Each run finds some or all of them described.
many_libraries () {
  local i libraries=()
  mkdir many
  cd many
  for i in {1..8}; do
    echo "__attribute__ ((constructor)) static void f$i (void) {}" >"f$i.c"
    cc --coverage -fPIC -shared "f$i.c" -o "f$i.so"
    libraries+=("./f$i.so")
  done
  echo 'int raise (int); int main (void) { raise (9); }' >main.c
  cc --coverage main.c -Wl,--no-as-needed "${libraries[@]:0:5}" -o five
  cc --coverage main.c -Wl,--no-as-needed "${libraries[@]}" -o eight
  for i in five eight eight; do exits_with 137 run ./$i; done
  silent convert prof.bin
  entry_counts f1=3 f5=3 f6=2 f8=2
}
check "many libraries, some of them new" many_libraries
