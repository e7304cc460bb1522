// Solve random 3-SAT problems of the hardest density with MiniSat.
#include <cstdio>
#include <minisat/core/Solver.h>

namespace
{
const int PROBLEMS = 12, VARIABLES = 170, CLAUSES = VARIABLES * 426 / 100;

Minisat::Lit
random_literal ()
{
  static unsigned seed = 1;
  seed = seed * 1103515245 + 12345;
  return Minisat::toLit ((seed >> 8) % (2 * VARIABLES));
}
}

int
main ()
{
  for (int problem = 0; problem < PROBLEMS; problem++)
    {
      Minisat::Solver solver;
      while (solver.nVars () < VARIABLES)
        solver.newVar ();
      for (int i = 0; i < CLAUSES; i++)
        {
          Minisat::Lit first = random_literal (), second = random_literal ();
          solver.addClause (first, second, random_literal ());
        }
      std::puts (solver.solve () ? "satisfiable" : "unsatisfiable");
    }
}
