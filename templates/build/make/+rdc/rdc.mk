# Relocatable device code can call across files. It needs a link of its own, before the host's.

ifneq ($(CUDA_NVCC),)
COMPILE_CU += $(RDC)
DEVICE_LINK = $(CUDA_NVCC) -dlink -Xcompiler=-fPIC $(CUDA_FLAGS) $(NVCCFLAGS) $(DEVICE_LINK_FLAGS)
CUDA_LIBS := -lcudadevrt $(CUDA_LIBS)
endif
