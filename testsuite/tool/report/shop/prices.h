#define BULK 10

extern const int prices[];

int fruit_number (const char *name);
int discount (int fruit, int count);

static inline int
at_least (int value, int least)
{
  if (value < least)
    return least;
  return value;
}
