# CUDA_TOOLKIT([DEFAULT-ARCHITECTURES])
#
# Finds nvcc and checks that it works. Nothing here is tied to one project.
#
# Adds --with-cuda[=DIR], --without-cuda and --with-cuda-arch=LIST, and reads NVCC, NVCCFLAGS and
# CUDAHOSTCXX. Sets the Automake conditional HAVE_CUDA, the shell variable cuda_summary, and:
#   NVCC, CUDA_FLAGS  the command that compiles .cu files
#   CUDA_CPPFLAGS     for host files that call the CUDA runtime
#   CUDA_LIBS         to link after the objects
AC_DEFUN([CUDA_TOOLKIT], [
AC_ARG_WITH([cuda],
  [AS_HELP_STRING([--with-cuda@<:@=DIR@:>@],
    [require CUDA, from the toolkit in DIR @<:@default: use it if nvcc is found@:>@])],
  [], [: "${with_cuda=auto}"])
AC_ARG_WITH([cuda-arch],
  [AS_HELP_STRING([--with-cuda-arch=LIST],
    [GPU architectures: such as 80,90, or native or all-major])],
  [], [with_cuda_arch="m4_default([$1], [native])"])
AC_ARG_VAR([NVCC], [path of the CUDA compiler])
AC_ARG_VAR([NVCCFLAGS], [CUDA compiler flags])
AC_ARG_VAR([CUDAHOSTCXX], [C++ compiler for nvcc to run])

cuda_remedy="Set NVCC=/path/to/nvcc, or use --without-cuda for the CPU version."
CUDA_FLAGS= CUDA_CPPFLAGS= CUDA_LIBS=
AS_CASE([$with_cuda],
  [no], [NVCC=],
  [yes|auto], [AC_PATH_PROG([NVCC], [nvcc], [],
    [$PATH${CUDA_HOME:+:$CUDA_HOME/bin}${CUDA_PATH:+:$CUDA_PATH/bin}:/usr/local/cuda/bin])],
  [: "${NVCC:=$with_cuda/bin/nvcc}"])

AS_IF([test -n "$NVCC"], [
  _CUDA_CHECK_NVCC
  _CUDA_CHOOSE_ARCHITECTURES
  _CUDA_FIND_PATHS
  cuda_summary="$NVCC, architectures $cuda_arch"
], [AS_CASE([$with_cuda],
  [no], [cuda_summary="off (--without-cuda); building the CPU version"],
  [auto], [cuda_summary="nvcc not found; building the CPU version"],
  [AC_MSG_ERROR([nvcc not found. $cuda_remedy])])])

AM_CONDITIONAL([HAVE_CUDA], [test -n "$NVCC"])
AC_SUBST([CUDA_FLAGS])
AC_SUBST([CUDA_CPPFLAGS])
AC_SUBST([CUDA_LIBS])
])

AC_DEFUN([_CUDA_CHECK_NVCC], [
cuda_nvcc=`command -v "$NVCC"` || AC_MSG_ERROR([nvcc not found (tried $NVCC). $cuda_remedy])
# nvcc finds the rest of its toolkit from its own path, so a symlink to it must be resolved.
NVCC=`readlink -f "$cuda_nvcc"`
AS_CASE([$NVCC], [*/nvcc], [], [NVCC=$cuda_nvcc])
cuda_known=`"$NVCC" --list-gpu-arch | sed -n 's/^compute_//p' | sort -n`
test -n "$cuda_known" || AC_MSG_ERROR([$NVCC does not run. $cuda_remedy])

CUDA_FLAGS="${CUDAHOSTCXX:+-ccbin=$CUDAHOSTCXX }-DHAVE_CUDA -Wno-deprecated-gpu-targets"
AC_MSG_CHECKING([whether nvcc can compile a kernel])
echo '__global__ void kernel() {}' > conftest.cu
AS_IF([eval "\$NVCC $CUDA_FLAGS $NVCCFLAGS -c conftest.cu -o conftest.o" > conftest.err 2>&1],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   cat conftest.err >&2
   AC_MSG_ERROR([nvcc cannot compile a kernel. Give it a C++ compiler that it supports with
CUDAHOSTCXX=/path/to/g++, check NVCCFLAGS, or use --without-cuda for the CPU version.])])
rm -f conftest.cu conftest.o conftest.err
])

AC_DEFUN([_CUDA_CHOOSE_ARCHITECTURES], [
cuda_arch=`echo "${with_cuda_arch:-native}" | sed 's/sm_//g; s/\.//g' | tr ',;' '  '`
AS_IF([test "$cuda_arch" = native],
  [cuda_arch=`nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null |
     tr -d . | grep -Fx "$cuda_known"`])
AS_IF([test -z "$cuda_arch" || test "$cuda_arch" = all-major],
  [cuda_arch=`echo "$cuda_known" | sed -n '1p; /0$/p'`])
cuda_arch=`printf '%s\n' $cuda_arch | sort -u | sort -n | xargs`

# Machine code for each architecture, and PTX that the driver can compile for later GPUs.
for cuda_each in $cuda_arch; do
  echo "$cuda_known" | grep -Fqx -e "${cuda_each%@<:@af@:>@}" ||
    AC_MSG_ERROR([This nvcc cannot build for architecture $cuda_each.
Choose --with-cuda-arch from: `echo $cuda_known`])
  CUDA_FLAGS="$CUDA_FLAGS -gencode=arch=compute_$cuda_each,code=sm_$cuda_each"
done
CUDA_FLAGS="$CUDA_FLAGS -gencode=arch=compute_$cuda_each,code=compute_$cuda_each"
])

# Toolkits differ in layout, so ask nvcc for its own paths. stubs/ is never needed here.
AC_DEFUN([_CUDA_FIND_PATHS], [
CUDA_CPPFLAGS=-DHAVE_CUDA
for cuda_each in `$NVCC $CUDA_FLAGS --dryrun -c -x cu /dev/null 2>&1 |
    sed -nE 's/^.. (INCLUDES|LIBRARIES)=//p' | tr -d '"' | sed 's|-I/|/|g'`; do
  AS_CASE([$cuda_each],
    [*/stubs|/usr/include], [],
    [/*], [CUDA_CPPFLAGS="$CUDA_CPPFLAGS -isystem $cuda_each"],
    [-L*], [CUDA_LIBS="$CUDA_LIBS $cuda_each"])
done
# nvcc's objects are C++, so even a C program needs the C++ runtime.
CUDA_LIBS="$CUDA_LIBS -lcudart_static -ldl -lrt -lpthread -lstdc++ -lm"
])
