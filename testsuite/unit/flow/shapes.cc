// The ways that C++ adds: exceptions, cleanups and thunks.
#define SEPARATE __attribute__ ((noipa))

static volatile unsigned sink;

struct cleanup
{
  unsigned divisor;
  ~cleanup () { sink = sink % divisor; }
};

struct first
{
  virtual void pad () {}
};

struct second
{
  virtual void step (unsigned) = 0;
};

struct both : first, second
{
  SEPARATE void step (unsigned n) override
  {
    if (n % 7 == 0)
      throw n;
    if (n % 31 == 0)
      throw "text";
    sink = 5000 / (n % 3 + 1);
  }
};

SEPARATE static void
unwinds (second &object, unsigned n)
{
  cleanup outer{ 8 };
  for (unsigned i = 0; i < n % 4; i++)
    {
      cleanup inner{ i + 1 };
      object.step (n + i);
    }
}

SEPARATE static void
rethrows (second &object, unsigned n)
{
  try
    {
      unwinds (object, n);
    }
  catch (unsigned thrown)
    {
      if (thrown & 1)
        throw;
    }
}

int
main ()
{
  both object;
  for (unsigned n = 0; n < 500; n++)
    try
      {
        rethrows (object, n);
      }
    catch (...)
      {
        sink = n;
      }
}
