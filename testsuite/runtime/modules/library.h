/* All that library.c exports.  */
struct library
{
  void (*step) (void);
  void (*callee) (void);
  void (*call_at_unload) (void (*) (void));
  void (*call_now) (void (*) (void));
  void (*dump) (void);
  void (*reset) (void);
  void (*end) (void);
};
