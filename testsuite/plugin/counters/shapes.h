// Classes and templates that two units both emit.
struct shape
{
  virtual ~shape () {}
  virtual int area (int scale) const = 0;
};

struct named
{
  virtual ~named () {}
  virtual int name_length () const { return 0; }
};

// Calls through `named` reach square's overrides by thunks.
struct square : shape, named
{
  int side = 3;
  int area (int scale) const override { return side * side % scale; }
  int name_length () const override { return side > 2 ? 6 : 5; }
};

struct covariant : virtual named
{
  int name_length () const override { return 9; }
};

template <typename T>
__attribute__ ((noipa)) T
clamped (T value, T most)
{
  return value > most ? most : value;
}

shape *make_shape (int i);
int checked (int i);
