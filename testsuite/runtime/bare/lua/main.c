/* Not instrumented.  Runs a short Lua test on the board, says how many timer ticks it took, and
   then sends the counts.  */
#include <compactprof.h>
#include <lauxlib.h>
#include <lualib.h>

#define TIMER ((volatile unsigned *)0x40000000)

void uart_send (const void *data, size_t size, void *context);
void send_gcov_info (void);

static const char test[]
    = "local words = {}\n"
      "for i = 1, 300 do words[i] = ('w%x'):format(i * 7919 % 1009) end\n"
      "table.sort(words)\n"
      "local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end\n"
      "local text, found = table.concat(words, ' '):gsub('w(%x+)', string.upper)\n"
      "assert(fib(15) == 610 and found == 300 and #text > 900)\n";

int
main (void)
{
  TIMER[2] = TIMER[1] = ~0u;
  TIMER[0] = 1;
  lua_State *lua = luaL_newstate ();
  luaL_requiref (lua, LUA_GNAME, luaopen_base, 1);
  luaL_requiref (lua, LUA_STRLIBNAME, luaopen_string, 1);
  luaL_requiref (lua, LUA_TABLIBNAME, luaopen_table, 1);
  unsigned ticks = luaL_dostring (lua, test) ? 0 : ~TIMER[1];
  uart_send (&ticks, sizeof ticks, NULL);
#if defined WITH_LIBGCOV
  send_gcov_info ();
#elif defined WITH_PLUGIN
  compactprof_write (uart_send, NULL);
#endif
  return 0;
}
