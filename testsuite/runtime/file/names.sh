# shellcheck shell=bash
# Functions' names reach the profile once, and cost later runs nothing.
. "$TEST_LIB/scenario.sh"

for i in {1..300}; do echo "int function_with_a_long_name_$i (void) { return $i; }"; done > long.c
sed 's/function_with_a_long_name_/f/' long.c > wide.c
echo 'int main (void) { return 0; }' | tee -a long.c >> wide.c
for name in long wide; do
  cc --coverage -c $name.c
  cc --coverage -Wl,--gc-sections -s $name.o -o $name
  COMPACTPROF_CONTINUOUS=0 COMPACTPROF_FILE=$name.bin run ./$name
  cp $name.bin $name.first
  COMPACTPROF_CONTINUOUS=0 COMPACTPROF_FILE=$name.bin run ./$name
done
rm long wide
size () { stat -c %s "$1"; }

check "a stripped and deleted program's functions keep their names" \
  contains <("$COMPACTPROF" show -f function_with_a_long_name_207 long.bin) "never ran"
check "what names share is stored once" test $(($(size long.first) - $(size wide.first))) -lt 900
check "a later run is as small with long names as with short" \
  test $(($(size long.bin) - $(size long.first))) -le $(($(size wide.bin) - $(size wide.first) + 4))
