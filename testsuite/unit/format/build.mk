FORMAT_TEST_SOURCES := $(wildcard testsuite/unit/format/*.c runtime/base/*.c runtime/format/*.c)
FORMAT_TEST_OBJECTS := $(FORMAT_TEST_SOURCES:%.c=$(BUILD)/host/%.o)

$(BUILD)/format-properties: $(FORMAT_TEST_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@

check-programs: $(BUILD)/format-properties

-include $(FORMAT_TEST_OBJECTS:.o=.d)
