# Builds build/gvgen. It needs a C compiler and nothing else, and installs nothing.

BUILD_DIR = build
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wpedantic -Wconversion
COMPILE = $(CC) -std=c11 -D_XOPEN_SOURCE=700 -Igenerator $(WARNINGS) $(CPPFLAGS) $(CFLAGS)

SOURCES := $(sort $(wildcard generator/*.c generator/*/*.c))
OBJECTS := $(SOURCES:%.c=$(BUILD_DIR)/%.o) $(BUILD_DIR)/embedded.o

.PHONY: all check lint examples clean
.DELETE_ON_ERROR:

all: $(BUILD_DIR)/gvgen

$(BUILD_DIR)/gvgen: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(OBJECTS) $(LDLIBS)

$(BUILD_DIR)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c $< -o $@

$(BUILD_DIR)/embedded.o: $(BUILD_DIR)/embedded.c generator/base/embedded.h
	$(COMPILE) -c $< -o $@

# The folders are prerequisites too, so that removing a template is noticed.
$(BUILD_DIR)/embedded.c: scripts/embed $(shell find templates generator/data)
	@mkdir -p $(@D)
	sh scripts/embed templates generator/data > $@

-include $(OBJECTS:.o=.d)

check: all
	GVGEN="$(abspath $(BUILD_DIR))/gvgen" scripts/run-bats $(TESTS)

lint: all
	scripts/lint

examples: all
	scripts/make-examples examples

clean:
	$(RM) -r $(BUILD_DIR)
