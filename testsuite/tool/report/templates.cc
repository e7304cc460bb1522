/* Compiled once as it is, and once with OTHER.  */
#include "templates.h"
#include <algorithm>
#include <map>
#include <string>
#include <vector>

#ifdef OTHER
int
other (int number)
{
  return halve<long> (number) + halve (number) + twice (number) + odd (number);
}
#else
struct named
{
  virtual ~named () { name.clear (); }
  std::string name = "none";
};

static named global;

int
main ()
{
  std::vector<int> numbers{ 7, -1, 200, 4, 150 };
  std::sort (numbers.begin (), numbers.end (), [] (int a, int b) { return odd (a) < odd (b); });
  std::map<int, named> seen;
  for (int number : numbers)
    try
      {
        seen[halve (number) + halve (1.0 * number) + other (twice (number) % 9)].name += "x";
      }
    catch (const std::range_error &)
      {
        global.name = "failed";
      }
  return seen.empty ();
}
#endif
