/* Draw a square image, then take it through PNG and through JPEG in a thread each.  */

#include <pthread.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>

enum
{
  CHANNELS = 3,
  MAX_SIDE = 8192,
  JPEG_QUALITY = 90
};

enum format
{
  PNG,
  JPEG,
  FORMAT_COUNT
};

struct round_trip
{
  enum format format;
  size_t encoded_size;
  long total_error;
};

static int side;
static unsigned char *image;

static void
require (int condition, const char *failure)
{
  if (!condition)
    {
      fprintf (stderr, "codec: %s\n", failure);
      exit (EXIT_FAILURE);
    }
}

static void
append (void *stream, void *bytes, int size)
{
  fwrite (bytes, 1, size, stream);
}

static void *
encode_and_decode (void *argument)
{
  struct round_trip *trip = argument;
  char *encoded;
  FILE *stream = open_memstream (&encoded, &trip->encoded_size);
  require (stream != NULL, "out of memory");
  if (trip->format == PNG)
    stbi_write_png_to_func (append, stream, side, side, CHANNELS, image, 0);
  else
    stbi_write_jpg_to_func (append, stream, side, side, CHANNELS, image, JPEG_QUALITY);
  fclose (stream);

  int width, height;
  unsigned char *decoded = stbi_load_from_memory ((unsigned char *)encoded, trip->encoded_size,
                                                  &width, &height, NULL, CHANNELS);
  require (decoded != NULL, "cannot decode the image");
  for (int i = 0; i < width * height * CHANNELS; i++)
    trip->total_error += abs (decoded[i] - image[i]);
  free (decoded);
  free (encoded);
  return NULL;
}

int
main (int argc, char **argv)
{
  side = argc == 2 ? atoi (argv[1]) : 0;
  require (side > 0 && side <= MAX_SIDE, "give the image's side in pixels, from 1 to 8192");
  image = malloc (side * side * CHANNELS);
  require (image != NULL, "out of memory");
  for (int i = 0; i < side * side * CHANNELS; i++)
    {
      int x = i / CHANNELS % side, y = i / CHANNELS / side;
      image[i] = (x * x + y * y) / (64 << i % CHANNELS) + ((x ^ y) & 15);
    }

  struct round_trip trips[FORMAT_COUNT] = { { .format = PNG }, { .format = JPEG } };
  pthread_t threads[FORMAT_COUNT];
  for (int i = 0; i < FORMAT_COUNT; i++)
    require (!pthread_create (&threads[i], NULL, encode_and_decode, &trips[i]), "no threads");
  for (int i = 0; i < FORMAT_COUNT; i++)
    {
      pthread_join (threads[i], NULL);
      printf ("%s: %zu bytes, total error %ld\n", i == PNG ? "PNG" : "JPEG", trips[i].encoded_size,
              trips[i].total_error);
    }
  free (image);
}
