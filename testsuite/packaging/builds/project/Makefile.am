noinst_LIBRARIES = libparser.a
libparser_a_SOURCES = static.c

lib_LTLIBRARIES = libengine.la
libengine_la_SOURCES = shared.c

bin_PROGRAMS = app
app_SOURCES = app.c
app_LDADD = libparser.a libengine.la

TESTS = app
