AC_PREREQ([2.69])
AC_INIT([myproj], [0.1.0])
AC_CONFIG_SRCDIR([sources.am])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects nostdinc no-define tar-pax -Wall -Wno-portability -Wno-override])

# configure removes conftest*, such as pytest's conftest.py, so these checks go before its own start.
m4_divert_text([SHELL_FN], [
guard() {
  test -f "$srcdir/scripts/guard-build" || return 0
  sh "$srcdir/scripts/guard-build" "$[@]"
  test $? != 1 || exit 1
}
guard list "$srcdir/sources.am"
guard outputs Makefile conftest*
])

AC_ARG_ENABLE([debug], [AS_HELP_STRING([--enable-debug], [build for gdb and cuda-gdb])])
# The debug flags come last, so it is a debug build even if the environment has flags, as conda's does.
AS_IF([test "x$enable_debug" = xyes],
  [debug_flags="-g -UNDEBUG -U_FORTIFY_SOURCE"
   AS_CASE([$CFLAGS], [*-Og*], [CFLAGS="$CFLAGS $debug_flags"], [CFLAGS="$CFLAGS -O0 $debug_flags"])
   AS_CASE([$CXXFLAGS], [*-Og*], [CXXFLAGS="$CXXFLAGS $debug_flags"], [CXXFLAGS="$CXXFLAGS -O0 $debug_flags"])
   NVCCFLAGS="$NVCCFLAGS -O0 $debug_flags -G"],
  [: "${CFLAGS=-O2 -DNDEBUG}" "${CXXFLAGS=-O2 -DNDEBUG}" "${NVCCFLAGS=-O2 -DNDEBUG -lineinfo}"])

AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
AC_PROG_RANLIB
CUDA_TOOLKIT

HOST_FLAGS=
AC_ARG_ENABLE([sanitizers], [AS_HELP_STRING([--enable-sanitizers], [use ASan and UBSan])])
AS_IF([test "x$enable_sanitizers" = xyes],
  [HOST_FLAGS="-g -fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all -DUSE_SANITIZERS"])
# These flags also reach the host code in .cu files.
for flag in $HOST_FLAGS; do CUDA_FLAGS="$CUDA_FLAGS -Xcompiler=$flag"; done
AC_SUBST([HOST_FLAGS])

AC_ARG_ENABLE([ccache], [AS_HELP_STRING([--enable-ccache], [compile through ccache])])
AS_IF([test "x$enable_ccache" = xyes], [
  AC_CHECK_PROG([LAUNCHER], [ccache], [ccache])
  test -n "$LAUNCHER" || AC_MSG_ERROR([ccache not found. Install it, or leave out --enable-ccache.])
  CC="ccache $CC" CXX="ccache $CXX"])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
AC_MSG_NOTICE([CUDA: $cuda_summary])
