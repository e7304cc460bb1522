// Functions that every unit emits, and that the linker or the loader makes one.
inline int
bounded (int x)
{
  static volatile int latest;
  if (x > 6)
    latest = 6; // count: 3 * 3
  else
    latest = x; // count: 3 * 7
  return latest;
}

template <typename T>
__attribute__ ((noinline)) T
twice (T x)
{
  return x + x; // count: 3 * 10
}

#define DEFINE_USER(name)                                                                          \
  int name ()                                                                                      \
  {                                                                                                \
    int sum = 0;                                                                                   \
    for (int i = 0; i < 10; i++)                                                                   \
      sum += twice (bounded (i));                                                                  \
    return sum;                                                                                    \
  }
