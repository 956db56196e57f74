bin_PROGRAMS =
host_sources =
cuda_sources =
host_programs =
cuda_programs =
host_tests =
cuda_tests =
cuda_installed =
INCLUDE_DIRS =
include $(srcdir)/sources.am
include $(srcdir)/list.am

# What the project needs goes in the AM_ variables; CFLAGS and NVCCFLAGS are the user's.
project_includes = $(listed_includes) -I$(srcdir)/include
project_libs = $(CUDA_LIBS)
AM_CPPFLAGS = $(project_includes) $(CUDA_CPPFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -Wpedantic $(HOST_FLAGS)
AM_CXXFLAGS = -std=c++17 -Wall -Wextra -Wpedantic $(HOST_FLAGS)
AM_NVCCFLAGS = -std=c++17 -Xcompiler=-fPIC,-Wall,-Wextra $(project_includes)
EXTRA_DIST = autogen.sh $(wildcard $(if_present:%=$(srcdir)/%))
if_present = [Rr][Ee][Aa][Dd][Mm][Ee]* [Ll][Ii][Cc][Ee][Nn][CcSs][Ee]* .clang-format scripts/format scripts/*.sed
if_present += scripts/cuda-tools

ARFLAGS = cr
noinst_LIBRARIES = libmyproj.a
libmyproj_a_SOURCES = $(host_sources)
# Flags of its own give the library's host objects a prefix, so x.c and x.cu can both exist.
libmyproj_a_CPPFLAGS = $(AM_CPPFLAGS)

# The linker reads left to right, so each library comes after the code that needs it.
LDADD = libmyproj.a $(project_libs)

noinst_PROGRAMS =
noinst_PROGRAMS += $(host_programs)
check_PROGRAMS = $(host_tests)
TESTS = $(check_PROGRAMS)

if HAVE_CUDA
libmyproj_a_SOURCES += $(cuda_sources)
noinst_PROGRAMS += $(cuda_programs)
bin_PROGRAMS += $(cuda_installed)
check_PROGRAMS += $(cuda_tests)
endif

# Automake knows nothing of CUDA, and would skip .cu files in silence without this rule.
# nvcc never gets CFLAGS or LDFLAGS: it rejects many of gcc's options.
CUDA_COMPILE = $(LAUNCHER) $(NVCC) $(CUDA_FLAGS) $(AM_NVCCFLAGS) $(nvcc_cppflags) $(NVCCFLAGS)
nvcc_cppflags = $(if $(CPPFLAGS),$(shell printf '%s\n' $(CPPFLAGS) | sed -En -f $(srcdir)/scripts/nvcc-options.sed))
SUFFIXES = .cu
.cu.o:
	@$(MKDIR_P) $(@D) .cudeps
	$(AM_V_GEN)$(CUDA_COMPILE) -MMD -MP -MT $@ -MF .cudeps/`echo $@ | tr / -`.d -c $< -o $@

# The headers that each .cu file read, so that editing one rebuilds it.
-include .cudeps/*.d

# Automake does not notice changed flags, so drop the objects when the commands differ.
BUILT_SOURCES = check-flags
commands = $(COMPILE) $(CXXCOMPILE) $(CUDA_COMPILE) $(LDFLAGS) $(LDADD) $(LIBS) $(VERSION) $(INCLUDE_DIRS)
.PHONY: check-flags
check-flags:
	@echo $(commands) | cmp -s - .commands || $(MAKE) -s mostlyclean-compile
	@echo $(commands) | cmp -s - .commands || echo $(commands) > .commands

CLEANFILES = .commands
clean-local:
	rm -rf .cudeps

include $(srcdir)/guard.am
include $(srcdir)/tools.am

# A test run ends with its totals, which no "Leaving directory" line should bury. So that a failed
# run gets that far, it is check-totals that fails, and not check-TESTS.
AM_MAKEFLAGS += $(if $(filter check,$(MAKECMDGOALS)),--no-print-directory)
ignore_for_totals = $(if $(filter check-local,$(MAKECMDGOALS)),.IGNORE)
$(ignore_for_totals): check-TESTS
.PHONY: check-totals
check-local: check-totals
check-totals: check-TESTS
	@awk '/^\.\. contents/ { exit } { n[$$2] = $$3 } END { failed = n["FAIL:"] + n["XPASS:"] + n["ERROR:"]; \
	    if (n["SKIP:"]) print "No kernel ran in the tests skipped for want of a GPU or CUDA. To run them on the CPU: gvgen emulate --tests"; \
	    printf "%d passed, %d failed, %d skipped\n", n["PASS:"] + n["XFAIL:"], failed, n["SKIP:"]; \
	    exit (failed > 0) }' < $(TEST_SUITE_LOG)

# A tarball takes all the code, so the source list need not name what is only included.
dist-hook:
	rm -rf $(distdir)/.stub
	cd $(srcdir) && find . -type d \( -name '.?*' -o -name build -o -name 'build-*' -o -name $(distdir) \) \
	    -prune -o -type f -print | grep -Ei '\.([ch](c|h|pp|xx)?|cuh?|in[cl]|slurm)$$' | \
	    tar cf - -T - | (cd "$(abs_builddir)" && cd $(distdir) && tar xf -)
