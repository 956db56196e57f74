# Finds the CUDA toolkit. Reads CUDA, NVCC, CUDAHOSTCXX and CUDA_ARCH. Sets CUDA_REPORT, a command
# that announces the result, and with a toolkit CUDA_NVCC, CUDA_FLAGS, CUDA_CPPFLAGS and CUDA_LIBS.

CUDA ?= auto
CUDA_ARCH ?= native
CUDA_NVCC :=
CUDA_FLAGS :=
CUDA_CPPFLAGS :=
CUDA_LIBS :=

ifeq ($(filter auto 0 1,$(CUDA)),)
$(error CUDA=$(CUDA) is not a choice. Use CUDA=1 to require CUDA, or CUDA=0 to leave it out)
endif

ifneq ($(CUDA),0)
nvcc_places := $(or $(NVCC),nvcc $(addsuffix /bin/nvcc,$(CUDA_HOME) $(CUDA_PATH) /usr/local/cuda))
nvcc_found := $(firstword $(foreach place,$(nvcc_places),$(shell command -v $(place) || :)))
endif

ifeq ($(CUDA),0)
CUDA_REPORT = echo 'CUDA: off (CUDA=0); building the CPU version'
else ifeq ($(nvcc_found),)
CUDA_REPORT = echo 'CUDA: nvcc not found; building the CPU version'
ifneq ($(NVCC)$(filter 1,$(CUDA)),)
$(error nvcc not found (tried $(nvcc_places)). Set NVCC=/path/to/nvcc, or CUDA=0 for the CPU version)
endif
else ifneq ($(word 2,$(NVCC)),)
$(error NVCC must be one path. Put options in NVCCFLAGS)
else

# nvcc finds the rest of its toolkit from its own path, so a symlink to it must be resolved.
nvcc_real := $(or $(filter %/nvcc,$(realpath $(nvcc_found))),$(nvcc_found))
CUDA_NVCC := $(nvcc_real)$(if $(CUDAHOSTCXX), -ccbin=$(CUDAHOSTCXX))

arch_known := $(shell $(nvcc_real) --list-gpu-arch | sed -n 's/^compute_//p' | sort -n)
ifeq ($(arch_known),)
$(error $(nvcc_real) does not run. Set NVCC=/path/to/nvcc, or CUDA=0 for the CPU version)
endif

comma := ,
arch_major := $(firstword $(arch_known)) $(filter %0,$(arch_known))
arch_gpus = $(filter $(arch_known),$(shell \
    nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | tr -d .))
arch := $(patsubst sm_%,%,$(subst .,,$(subst ;, ,$(subst $(comma), ,$(or $(CUDA_ARCH),native)))))
arch := $(if $(filter native,$(arch)),$(or $(arch_gpus),all-major),$(arch))
arch := $(patsubst all-major,$(arch_major),$(arch))
arch_unknown := $(filter-out $(arch_known) $(arch_known:=a) $(arch_known:=f),$(arch))
ifneq ($(arch_unknown),)
$(error This nvcc cannot build for architecture $(arch_unknown). Choose CUDA_ARCH from: $(arch_known))
endif
arch := $(shell printf '%s\n' $(sort $(arch)) | sort -n)

# Machine code for each architecture, and PTX that the driver can compile for later GPUs.
CUDA_FLAGS := -DHAVE_CUDA -Wno-deprecated-gpu-targets \
    $(foreach a,$(arch),-gencode=arch=compute_$a,code=sm_$a) \
    -gencode=arch=compute_$(lastword $(arch)),code=compute_$(lastword $(arch))

# Toolkits differ in layout, so ask nvcc for its own paths. stubs/ is never needed here.
nvcc_paths := $(shell $(CUDA_NVCC) --dryrun -c -x cu /dev/null 2>&1 | \
    sed -nE 's/^.. (INCLUDES|LIBRARIES)=//p' | tr -d '"')
nvcc_dirs = $(realpath $(patsubst $1%,%,$(filter-out %/stubs,$(filter $1%,$(nvcc_paths)))))
CUDA_CPPFLAGS := -DHAVE_CUDA $(addprefix -isystem ,$(filter-out /usr/include,$(call nvcc_dirs,-I)))

# nvcc's objects are C++, so even a C program needs the C++ runtime.
CUDA_LIBS := $(addprefix -L,$(call nvcc_dirs,-L)) -lcudart_static -ldl -lrt -lpthread -lstdc++ -lm

# Compiling an empty file shows a bad host compiler once, early, and with its remedy.
CUDA_REPORT = echo 'CUDA: $(nvcc_real), architectures $(arch)'; \
    $(CUDA_NVCC) -Wno-deprecated-gpu-targets $(NVCCFLAGS) -c -x cu /dev/null -o $@.o || { \
    echo 'nvcc cannot compile an empty file. Give it a C++ compiler that it supports with' \
    'CUDAHOSTCXX=/path/to/g++, check NVCCFLAGS, or use CUDA=0 for the CPU version.' >&2; exit 1; }

endif
