#include <stdexcept>

template <typename Number>
Number
halve (Number number)
{
  if (number < 0 || (number > 100 && number != 200))
    throw std::range_error ("out of range");
  return number / 2;
}

inline int
twice (int number)
{
  return number > 3 ? 2 * number : number + number;
}

__attribute__ ((always_inline)) inline int
odd (int number)
{
  return number % 2 && number > 0;
}

int other (int number);
