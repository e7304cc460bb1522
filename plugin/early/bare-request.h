/* An -flto link lowers the markers, so it too must have the plugin and choose the bare runtime.  */
#ifndef COMPACTPROF_BARE_REQUEST_H
#define COMPACTPROF_BARE_REQUEST_H

/* Assembly that starts every file which is compiled for the bare runtime.  */
inline const char *
bare_announcement ()
{
  return "\t.set .Lcp_bare, 1\n";
}

/* Assembly that fails in any other file.  */
inline const char *
bare_request ()
{
  return "\t.ifndef .Lcp_bare\n"
         "\t.set .Lcp_bare, 1\n"
         "\t.error \"compactprof: this -flto link needs the -fplugin option that compiled its "
         "objects, and -fplugin-arg-compactprof-runtime=bare\"\n"
         "\t.endif\n";
}

#endif
