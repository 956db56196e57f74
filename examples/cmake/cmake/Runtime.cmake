# What a program needs in order to link this project's code. Sets RUNTIME to the libraries.

set(RUNTIME "")
if(HAVE_CUDA)
  string(TOUPPER "${CMAKE_CUDA_RUNTIME_LIBRARY}" kind)
  if(kind MATCHES "^(STATIC)?$")
    set(RUNTIME CUDA::cudart_static)
  elseif(kind STREQUAL "SHARED")
    # The rpath lets programs start without LD_LIBRARY_PATH.
    set(RUNTIME CUDA::cudart)
    list(APPEND CMAKE_BUILD_RPATH "${CUDAToolkit_LIBRARY_DIR}")
    list(APPEND CMAKE_INSTALL_RPATH "${CUDAToolkit_LIBRARY_DIR}")
  else()
    set(RUNTIME CUDA::toolkit) # only its folders; CMake itself acts on a generator expression
  endif()
endif()

# nvcc's objects are C++. CMake adds that runtime only where it knows the language, and a larger
# project in C does not.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND (HAVE_CUDA OR CMAKE_CXX_COMPILER_LOADED))
  if(NOT PROJECT_IS_TOP_LEVEL)
    list(APPEND RUNTIME stdc++)
  endif()
endif()

# That runtime brings the maths library, and the same host code must link without it.
if(UNIX)
  list(APPEND RUNTIME m)
endif()
