# Settings and targets for daily work.

# A debug build is one even if the environment has flags that optimise, as conda's does.
ifeq ($(DEBUG),1)
is_exported = $(filter environment,$(origin $1))
undo_level = $(if $(call is_exported,$1),-O0)
undo_macros = $(if $(call is_exported,$1)$(call is_exported,CPPFLAGS),-UNDEBUG -U_FORTIFY_SOURCE)
debug_flags = $(call undo_level,$1) $(call undo_macros,$1) $(filter-out $($1),$2)
COMPILE_C += $(call debug_flags,CFLAGS,-g)
COMPILE_CXX += $(call debug_flags,CXXFLAGS,-g)
COMPILE_CU += $(call debug_flags,NVCCFLAGS,-g -G)
endif

ifeq ($(SANITIZE),1)
HOST_FLAGS += -g -fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all -DUSE_SANITIZERS
endif

ifeq ($(CCACHE),1)
LAUNCHER := $(or $(shell command -v ccache),$(error ccache not found. Install it, or use CCACHE=0))
endif

.PHONY: format memcheck compile_commands.json

format: ## Format the sources with clang-format
	scripts/format

memcheck: export PATH := $(PATH)$(if $(CUDA_NVCC),:$(dir $(firstword $(CUDA_NVCC))))
memcheck: ## Run the tests on the GPU under compute-sanitizer
	@command -v compute-sanitizer >/dev/null || \
	    { echo 'compute-sanitizer not found. It comes with the CUDA toolkit.' >&2; exit 1; }
	REQUIRE_GPU=1 $(MAKE) check TEST_RUNNER='compute-sanitizer --error-exitcode 1 --require-cuda-init no --report-api-errors no'

compile_commands.json: ## Write the list of compile commands that clangd reads
	@$(MAKE) --dry-run --always-make LAUNCHER= $(call objects,$(FILES)) | grep -v /dev/null | \
	awk '/ -c [^ ]+ -o / { for (i = NF; $$i != "-c"; i--) continue; file = $$(i + 1); \
	    gsub(/[\\"]/, "\\\\&"); folder = ENVIRON["PWD"]; gsub(/[\\"]/, "\\\\&", folder); \
	    printf "%s{\"directory\": \"%s\", \"file\": \"%s\", \"command\": \"%s\"}\n", \
	    n++ ? "," : "[", folder, file, $$0 } END { print "]" }' > $@
