// A virtual call from a base's destructor reaches the base's method, not the whole object's.
static volatile int sink;

struct root
{
};

struct base : virtual root
{
  /* cppcheck-suppress virtualCallInConstructor */
  virtual void speak () { sink = 1; }
  void announce () { speak (); }
  ~base ()
  {
    announce ();
    while (sink == 5)
      ;
  }
};

struct whole : base
{
  void speak () override { sink = 2; }
};

int
main ()
{
  whole object;
}
