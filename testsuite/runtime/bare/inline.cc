/* Functions in COMDAT groups, called through pointers.  It is linked twice.  */
struct shape
{
  virtual int sides () const { return 0; }
};

struct square : shape
{
  int sides () const override { return 4; }
};

__attribute__ ((noipa)) static int
sides_of (const shape &any)
{
  return any.sides ();
}

static volatile int total = sides_of (shape ()) + sides_of (square ()) + sides_of (square ());
