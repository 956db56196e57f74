# Keeps the build off your files: it writes and cleans only in a folder that it has marked.

# Make's built-in rules are off. One would replace your scan.c with what lex makes of scan.l.
.SUFFIXES:
%.c: %.w %.ch

# With -j, clean would run beside the other goals, and remove what they make.
ifneq ($(filter clean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

# Make cannot quote a path, so rm would take "my folder" for two.
override BUILD_DIR := $(strip $(BUILD_DIR))
special := " \# $$ % & ' ( ) * : ; < = > ? [ \ ` { |
ifneq ($(words $(BUILD_DIR))$(strip $(foreach c,$(special),$(findstring $c,$(BUILD_DIR)))),1)
$(error BUILD_DIR is "$(BUILD_DIR)". Give one path, with no space and none of $(special))
endif
ifneq ($(filter -%,$(BUILD_DIR))$(wildcard $(BUILD_DIR)/sources.mk),)
$(error BUILD_DIR cannot be "$(BUILD_DIR)". Give the build a folder of its own, such as build)
endif

# The mark is made with obj/. The record of a finished build's commands counts as one too.
MARK := obj/.made-by-make
is_marked = $(wildcard $1/$(MARK))$(shell grep -ls -e -std= $1/obj/settings)
refuse = $(if $(wildcard $1),$(error This build did not make $1. Move it away, or set BUILD_DIR))
$(if $(call is_marked,$(BUILD_DIR)),,$(call refuse,$(BUILD_DIR)/obj))

# Empty unless this build, or gvgen stages, made that folder.
OWN_STAGES = $(if $(call is_marked,$(BUILD_DIR)/stages)$(wildcard $(BUILD_DIR)/stages/.gvgen-stages),$(BUILD_DIR)/stages)
ifneq ($(filter stages,$(MAKECMDGOALS)),)
$(if $(OWN_STAGES),,$(call refuse,$(BUILD_DIR)/stages))
endif

guard = $(if $(filter 1,$(shell sh scripts/guard $1; echo $$?)),$(error Nothing was changed))
GUARD_OUTPUTS = $(call guard,outputs $(wildcard $(LINKED)))
$(call guard,list sources.mk)
