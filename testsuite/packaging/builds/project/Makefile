app: app.o libparser.a libengine.so
	$(CC) $(CFLAGS) app.o -L. -lparser -lengine '-Wl,-rpath,$$ORIGIN' -o $@

libparser.a: static.o
	$(AR) rcs $@ $^

libengine.so: shared.o
	$(CC) $(CFLAGS) -shared $^ -o $@

shared.o: shared.c
	$(CC) $(CFLAGS) -fPIC -c $< -o $@

check: app
	./app

clean:
	rm -f app *.o *.a *.so

.PHONY: check clean
