// Usage: json FILE.  Parse, walk, copy, compare and print JSON with a header-only library.
#include <cstdio>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

using nlohmann::json;

static std::size_t
weigh (const json &value)
{
  if (value.is_string ())
    return value.get_ref<const std::string &> ().size ();
  if (!value.is_structured ())
    return value.is_number () && value.get<double> () > 0.5;
  std::size_t sum = 0;
  for (const json &member : value)
    sum += weigh (member);
  return sum;
}

int
main (int argc, char **argv)
{
  if (argc != 2)
    return 2;
  std::ostringstream file;
  file << std::ifstream (argv[1]).rdbuf ();
  std::string text = file.str ();
  for (int round = 0; round < 6; round++)
    {
      json original = json::parse (text), changed = original;
      for (json &item : changed)
        if (item["id"].get<int> () % 3 == round)
          item["tags"].push_back (item["name"]);
      text = changed.dump (round % 2 ? 2 : -1);
      std::printf ("%zu %zu %d\n", text.size (), weigh (changed), original == changed);
    }
}
