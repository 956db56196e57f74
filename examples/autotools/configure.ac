AC_PREREQ([2.69])
AC_INIT([myproj], [0.1.0])
AC_CONFIG_SRCDIR([sources.am])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects nostdinc no-define tar-ustar -Wall])

AC_ARG_ENABLE([debug], [AS_HELP_STRING([--enable-debug], [build for gdb and cuda-gdb])])
AS_IF([test "x$enable_debug" = xyes],
  [: "${CFLAGS=-O0 -g}" "${NVCCFLAGS=-g -G}"],
  [: "${CFLAGS=-O2 -DNDEBUG}" "${NVCCFLAGS=-O2 -DNDEBUG -lineinfo}"])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
CUDA_TOOLKIT

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
AC_MSG_NOTICE([CUDA: $cuda_summary])
