/* A server's work: branches, loops, recursion, and every kind of value site.  */
#include <string.h>

typedef unsigned formatter (char *, unsigned long, unsigned);

static unsigned
format_digits (char *text, unsigned long number, unsigned base)
{
  unsigned length = 0;
  do
    {
      unsigned digit = number % base;
      text[length++] = digit < 10 ? '0' + digit : 'a' + digit - 10;
    }
  while (number /= base);
  return length;
}

static unsigned
format_groups (char *text, unsigned long number, unsigned base)
{
  unsigned length = 0;
  if (number >= 1000)
    {
      length = format_groups (text, number / 1000, base);
      text[length++] = ',';
    }
  return length + format_digits (text + length, number % 1000, base);
}

static unsigned
classify (const char *text, unsigned length)
{
  unsigned score = 0;
  for (unsigned i = 0; i < length; i++)
    switch (text[i])
      {
      case '0':
        score++;
        break;
      case ',':
        score *= 3;
        break;
      case 'f':
        if (score > 40)
          return score;
        break;
      default:
        if (text[i] & 1 && score & 2)
          score ^= i;
      }
  return score;
}

unsigned
handle_request (unsigned long request)
{
  static formatter *volatile const formatters[] = { format_digits, format_groups, format_digits };
  char text[96], reply[96];
  unsigned long number = request * 0x9e3779b97f4a7c15 >> request % 61;
  unsigned length = formatters[request % 3](text, number, request % 8 ? 10 : 16);
  memcpy (reply, text, length);
  return classify (reply, length);
}
