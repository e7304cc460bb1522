// Containers, algorithms, strings, regex, virtual calls and std::function.
#include <algorithm>
#include <cstdio>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <random>
#include <regex>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

namespace
{
std::mt19937 generator (1);

std::size_t
sort_and_search ()
{
  std::vector<unsigned> numbers (60000);
  std::generate (numbers.begin (), numbers.end (), std::ref (generator));
  std::sort (numbers.begin (), numbers.end ());
  std::size_t sum = 0;
  for (int i = 0; i < 40000; i++)
    sum += std::lower_bound (numbers.begin (), numbers.end (), generator ()) - numbers.begin ();
  return sum;
}

std::size_t
count_words ()
{
  std::unordered_map<std::string, int> counts;
  for (int i = 0; i < 80000; i++)
    counts["word" + std::to_string (generator () % 5000)]++;
  std::map<std::string, int> ordered (counts.begin (), counts.end ());
  std::vector<std::pair<std::string, int>> ranked (ordered.begin (), ordered.end ());
  std::stable_sort (ranked.begin (), ranked.end (),
                    [] (const auto &a, const auto &b) { return a.second > b.second; });
  const std::regex pattern ("[a-z]+(1|2)[0-9]*7");
  return std::count_if (ranked.begin (), ranked.end (),
                        [&] (const auto &word) { return std::regex_match (word.first, pattern); });
}

std::size_t
shortest_paths ()
{
  using Step = std::pair<unsigned, unsigned>;
  std::vector<std::vector<Step>> edges (10000);
  for (auto &from : edges)
    for (int i = 0; i < 5; i++)
      {
        unsigned length = generator () % 100;
        from.emplace_back (length, generator () % edges.size ());
      }
  std::priority_queue<Step, std::deque<Step>, std::greater<>> frontier;
  std::set<unsigned> reached;
  std::size_t sum = 0;
  for (frontier.emplace (0, 0); !frontier.empty ();)
    {
      auto [distance, node] = frontier.top ();
      frontier.pop ();
      if (!reached.insert (node).second)
        continue;
      sum += distance;
      for (auto [length, next] : edges[node])
        frontier.emplace (distance + length, next);
    }
  return sum;
}

struct Expression
{
  virtual ~Expression () = default;
  virtual unsigned value (unsigned x) const = 0;
};

struct Variable : Expression
{
  unsigned value (unsigned x) const override { return x; }
};

struct Operation : Expression
{
  std::function<unsigned (unsigned, unsigned)> apply;
  std::unique_ptr<Expression> left, right;
  unsigned value (unsigned x) const override
  {
    return apply (left->value (x), right->value (x + 1));
  }
};

std::unique_ptr<Expression>
random_expression (int depth)
{
  if (depth == 0)
    return std::make_unique<Variable> ();
  auto operation = std::make_unique<Operation> ();
  if (generator () % 4)
    operation->apply = std::plus<unsigned> ();
  else
    operation->apply = std::bit_xor<unsigned> ();
  operation->left = random_expression (depth - 1);
  operation->right = random_expression (depth - 1);
  return operation;
}

std::size_t
evaluate ()
{
  auto expression = random_expression (9);
  std::vector<unsigned> inputs (1000);
  std::iota (inputs.begin (), inputs.end (), 0);
  return std::accumulate (inputs.begin (), inputs.end (), std::size_t (0),
                          [&] (std::size_t sum, unsigned x)
                            { return sum + expression->value (x); });
}
}

int
main ()
{
  std::size_t sum = 0;
  for (int round = 0; round < 16; round++)
    for (auto part : { sort_and_search, count_words, shortest_paths, evaluate })
      sum += part ();
  std::printf ("%zu\n", sum);
}
