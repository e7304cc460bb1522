# shellcheck shell=bash
# Address space, mappings and static TLS are the program's.
. "$TEST_LIB/scenario.sh"

cc -O2 --coverage -pthread "$SRC/resources.c" -ldl -o app
if is_native; then
  check "2,000 threads in 128 MB" enters step=2000 ./app small_threads
fi

echo '__thread char own[SIZE]; void counted (void) { own[1]++; }' >counted.c
echo '__thread char all[1400]; char *mine (void) { return all; }' >greedy.c
"$CC" -O2 -fPIC -ftls-model=initial-exec -shared greedy.c -o libgreedy.so
cc -O2 --coverage -fPIC -DSIZE=480 -shared counted.c -o libcounted.so
# There, descriptors make the library's own TLS static, with libgcov too.
if [ "$TARGET_ARCH" != aarch64 ]; then
  check "a library leaves static TLS to the next" run ./app static_tls
fi

cc -O2 --coverage -fPIC -DSIZE=4096 -shared counted.c -o libcounted.so
check "threads call a library in another namespace" enters counted=5000 run ./app other_namespace
