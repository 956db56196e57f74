# Keeps the build off your files: it writes and cleans only in a folder that it has marked.

# In "DEBUG = 1  # why", Make keeps the blanks before the comment as part of the value.
override BUILD_DIR := $(strip $(BUILD_DIR))
$(foreach name,PREFIX prefix exec_prefix bindir libdir includedir DESTDIR DEBUG SANITIZE CCACHE CUDA CUDAHOSTCXX PROFILER PROGRAM, \
    $(if $(filter file,$(origin $(name))),$(eval $(name) := $$(strip $$($(name))))))

# Under make -R, which a larger build can pass down, these are unset.
CC ?= cc
CXX ?= g++
AR ?= ar
RM ?= rm -f

# Make cannot quote a path, so rm would take "my folder" for two, and expand "b*".
special := " \# $$ % & ' ( ) * : ; < = > ? [ \ ` { |
special_found := $(strip $(foreach c,$(special),$(findstring $c,$(BUILD_DIR))))
ifneq ($(special_found)$(filter-out 1,$(words $(BUILD_DIR))),)
$(error BUILD_DIR is "$(BUILD_DIR)". Give one path, with no space and none of $(special))
endif

# Nor can it look like an option, or be the project's own folder.
ifneq ($(filter -%,$(BUILD_DIR))$(wildcard $(BUILD_DIR)/sources.mk),)
$(error BUILD_DIR cannot be "$(BUILD_DIR)". Give the build a folder of its own, such as build)
endif

# The mark is made with obj/. A settings file that holds compile commands shows the same.
MARK := obj/.made-by-make
is_marked = $(wildcard $1/$(MARK))$(shell grep -ls -e -std= $1/obj/settings)
refuse = $(if $(wildcard $1),$(error This build did not make $1. Move it away, or set BUILD_DIR))
$(if $(call is_marked,$(BUILD_DIR)),,$(call refuse,$(BUILD_DIR)/obj))

# Empty unless this build, or gvgen stages, made that folder.
OWN_STAGES = $(if $(call is_marked,$(BUILD_DIR)/stages)$(wildcard $(BUILD_DIR)/stages/.gvgen-stages),$(BUILD_DIR)/stages)
ifneq ($(filter stages,$(MAKECMDGOALS)),)
$(if $(OWN_STAGES),,$(call refuse,$(BUILD_DIR)/stages))
endif

# With -j, clean would run beside the other goals, and remove what they make.
ifneq ($(filter clean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

# The script checks the source list now, and each path that the Makefile is about to write.
guard_status = $(if $(wildcard scripts/guard-build),$(shell sh scripts/guard-build $1; echo $$?))
guard = $(if $(filter 1,$(guard_status)),$(error Put right what is named above))
$(call guard,list sources.mk)
