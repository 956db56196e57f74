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
    [GPU architectures: such as 80,90, or native or all-major])])
AS_CASE([$with_cuda_arch], [''|yes], [with_cuda_arch="m4_default([$1], [native])"])
AC_ARG_VAR([NVCC], [the CUDA compiler])
AC_ARG_VAR([NVCCFLAGS], [CUDA compiler flags])
AC_ARG_VAR([CUDAHOSTCXX], [C++ compiler for nvcc to run])

cuda_remedy="Set NVCC=/path/to/nvcc, or use --without-cuda for the CPU version."
# CUDA brings the maths library, and the same host code must link without CUDA.
CUDA_FLAGS= CUDA_CPPFLAGS= CUDA_LIBS=-lm
AS_CASE([$with_cuda],
  [no], [NVCC=],
  [yes|auto|''], [test -n "$NVCC" || NVCC=$(
    PATH=$PATH${CUDA_HOME:+:$CUDA_HOME/bin}${CUDA_PATH:+:$CUDA_PATH/bin}:/usr/local/cuda/bin
    command -v nvcc)],
  [: "${NVCC:=$with_cuda/bin/nvcc}"])

AS_IF([test -n "$NVCC"], [
  _CUDA_CHECK_NVCC
  _CUDA_FIND_PATHS
  _CUDA_TRY_KERNEL
  _CUDA_CHOOSE_ARCHITECTURES
  cuda_summary="$cuda_nvcc, architectures ${cuda_real:-$cuda_arch}"
], [AS_CASE([$with_cuda],
  [no], [cuda_summary="off (--without-cuda); building the CPU version"],
  [auto], [cuda_summary="nvcc not found; building the CPU version"],
  [AC_MSG_ERROR([nvcc not found. $cuda_remedy])])])

AM_CONDITIONAL([HAVE_CUDA], [test -n "$NVCC"])
AC_SUBST([CUDA_FLAGS])
AC_SUBST([CUDA_CPPFLAGS])
AC_SUBST([CUDA_LIBS])
# config.log also records what was asked for.
AC_SUBST([with_cuda])
AC_SUBST([with_cuda_arch])
])

# NVCC is a name or a path, and like CC it may have options after it.
AC_DEFUN([_CUDA_CHECK_NVCC], [
cuda_named=${NVCC%% *}
cuda_found=`command -v "$cuda_named"` || AC_MSG_ERROR([nvcc not found (tried $cuda_named). $cuda_remedy])
# nvcc finds the rest of its toolkit from its own path, so a symlink to it must be resolved.
cuda_nvcc=`readlink -f "$cuda_found"`
AS_CASE([$cuda_nvcc], [*/nvcc], [], [cuda_nvcc=$cuda_found])
NVCC=$cuda_nvcc${NVCC@%:@"$cuda_named"}
AS_CASE([$with_cuda], [yes|auto|''], [],
  [test "$(readlink -f "$with_cuda/bin/nvcc")" = "$(readlink -f "$cuda_nvcc")" ||
     AC_MSG_WARN([--with-cuda=$with_cuda is not used, since NVCC is $cuda_nvcc])])

cuda_known=`$NVCC --list-gpu-arch 2>/dev/null | sed -n 's/^compute_//p' | sort -n`
AS_IF([test -z "$cuda_known"], [
  test -n "`$NVCC --version`" || AC_MSG_ERROR([$cuda_nvcc does not run. $cuda_remedy])
  AC_MSG_ERROR([$cuda_nvcc cannot be used: only nvcc is supported, from CUDA 11.1 on. $cuda_remedy])])

# In a cross build nvcc must use the cross compiler too.
cuda_host=$CUDAHOSTCXX
AS_IF([test -z "$cuda_host" && test "$cross_compiling" = yes],
  [cuda_host=`printf '%s\n' $CXX | grep -v 'ccache$' | sed 1q`])
CUDA_FLAGS="${cuda_host:+-ccbin=$cuda_host }-DHAVE_CUDA -Wno-deprecated-gpu-targets"
])

# Toolkits differ in layout, and nvcc may be a wrapper, so ask it for its own paths. pip's wheels
# name lib64 but have lib. stubs/ is never needed here.
AC_DEFUN([_CUDA_FIND_PATHS], [
CUDA_CPPFLAGS=-DHAVE_CUDA
cuda_folders=
for cuda_each in `eval "$NVCC $CUDA_FLAGS $NVCCFLAGS --dryrun -c -x cu /dev/null" 2>&1 |
    sed -nE 's/^.. (INCLUDES|LIBRARIES)=//p; s/^.. _HERE_=/bin=/p' | tr -d '"' | sed 's|-I/|/|g'`; do
  AS_CASE([$cuda_each],
    [*/stubs|/usr/include], [],
    [bin=*], [cuda_bin=${cuda_each@%:@bin=}],
    [/*], [CUDA_CPPFLAGS="$CUDA_CPPFLAGS -isystem $cuda_each"],
    [-L*], [test -d "${cuda_each@%:@-L}" || cuda_each=${cuda_each%64}
            cuda_folders="$cuda_folders $cuda_each"])
done
# nvcc's objects are C++, so even a C program needs the C++ runtime.
CUDA_LIBS="$cuda_folders -lcudart_static -ldl -lrt -lpthread -lstdc++ -lm"
])

AC_DEFUN([_CUDA_TRY_KERNEL], [
cuda_trial="$NVCC $CUDA_FLAGS $NVCCFLAGS -c conftest.cu -o conftest.o"
cuda_advice="nvcc cannot compile a kernel. Give it a C++ compiler that it supports with
CUDAHOSTCXX=/path/to/g++, check NVCCFLAGS"
AS_IF([test "$cross_compiling" = yes], [
  cuda_folders="`printf '%s\n' $LDFLAGS | grep '^-L' | xargs` $cuda_folders"
  cuda_trial="$cuda_trial && $CC $CFLAGS -r -nostdlib conftest.o $cuda_folders -lcudart_static -o conftest.linked"
  cuda_advice="nvcc cannot build for $host_alias. Give it that C++ compiler with CUDAHOSTCXX=$host_alias-g++,
install the CUDA runtime for that target"])
AC_MSG_CHECKING([whether nvcc can compile a kernel])
echo '__global__ void kernel() {}' > conftest.cu
AS_IF([(eval "$cuda_trial") > conftest.err 2>&1],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   cat conftest.err >&2
   AC_MSG_ERROR([$cuda_advice, or use --without-cuda for the CPU version.])])
rm -f conftest.cu conftest.o conftest.linked conftest.err
])

# Sets cuda_gpus to the architectures of this machine's GPUs that nvcc knows.
AC_DEFUN([_CUDA_FIND_GPUS], [
cuda_gpus_from() {
  test "$cross_compiling" = yes || "$[@]" 2>/dev/null | tr -d . | tr , '\n' | grep -Ex '@<:@0-9@:>@+' | sort -u
}
cuda_gpus=`cuda_gpus_from nvidia-smi --query-gpu=compute_cap --format=csv,noheader`
# A Jetson has no nvidia-smi, or one that cannot tell.
test -n "$cuda_gpus" || cuda_gpus=`cuda_gpus_from "$cuda_bin/__nvcc_device_query"`
for cuda_each in $cuda_gpus; do
  test "$cuda_each" -ge `echo "$cuda_known" | sed 1q` ||
    AC_MSG_WARN([this nvcc has dropped architecture $cuda_each, so the programs cannot use that GPU.
Set NVCC to an older toolkit: CUDA 12 goes back to 50, and CUDA 11 to 35.])
done
cuda_gpus=`echo "$cuda_gpus" | grep -Fx "$cuda_known"`
])

AC_DEFUN([_CUDA_CHOOSE_ARCHITECTURES], [
# all and all-major mean what they do to nvcc.
cuda_major=`echo "$cuda_known" | sed -n '1p; /0$/p'`
cuda_arch=
for cuda_word in `echo "$with_cuda_arch" | tr 'A-Z,;' 'a-z  ' | sed 's/sm_//g; s/\.//g'`; do
  AS_CASE([$cuda_word],
    [native], [_CUDA_FIND_GPUS
               cuda_word=${cuda_gpus:-$cuda_major}],
    [all-major], [cuda_word=$cuda_major],
    [all], [cuda_word="$cuda_major `printf '%s-real ' $cuda_known`"])
  cuda_arch=`echo $cuda_arch $cuda_word`
done

# off leaves the choice to NVCCFLAGS. 90a and 100f are for only some GPUs, so they give no PTX.
AS_CASE([$cuda_arch], [off|no|n|false|ignore|0], [cuda_asked=], [cuda_asked=`printf '%s\n' $cuda_arch`])
cuda_choices=`echo "$cuda_known"; $NVCC --help | grep -oE 'compute_@<:@0-9@:>@+@<:@af@:>@' | cut -d_ -f2 | sort -u`
for cuda_each in $cuda_asked; do
  echo "$cuda_each" | sed -E 's/-(real|virtual)$//' | grep -Fqx "$cuda_choices" ||
    AC_MSG_ERROR([This nvcc cannot build for architecture $cuda_each.
Choose --with-cuda-arch from: `echo $cuda_choices`])
done
cuda_real=`echo "$cuda_asked" | sed '/-virtual$/d; s/-real$//' | sort -u | sort -n | xargs`
cuda_newest=`echo "$cuda_asked" | grep -Fx "$cuda_known" | sort -n | tail -n 1`
cuda_ptx=`{ echo "$cuda_asked" | sed -n 's/-virtual$//p'; echo $cuda_newest; } | sort -u`

# Machine code for each architecture, and PTX that the driver can compile for later GPUs.
for cuda_each in $cuda_real; do
  CUDA_FLAGS="$CUDA_FLAGS -gencode=arch=compute_$cuda_each,code=sm_$cuda_each"
done
for cuda_each in $cuda_ptx; do
  CUDA_FLAGS="$CUDA_FLAGS -gencode=arch=compute_$cuda_each,code=compute_$cuda_each"
done
])
