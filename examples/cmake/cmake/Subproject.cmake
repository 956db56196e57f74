# Keeps this project and a larger one, which has it by add_subdirectory or FetchContent, apart.

option(MYPROJ_INSTALL "Be installed with the larger project" OFF)

# project() gives its version to a top-level project that has none.
get_directory_property(top_version DIRECTORY "${CMAKE_SOURCE_DIR}" DEFINITION PROJECT_VERSION)
if(NOT top_version STREQUAL PROJECT_VERSION AND CMAKE_PROJECT_VERSION STREQUAL PROJECT_VERSION)
  foreach(part "" _MAJOR _MINOR _PATCH _TWEAK)
    unset(CMAKE_PROJECT_VERSION${part} CACHE)
  endforeach()
endif()

# In the cache, these folders would also move the files that the larger project installs.
get_cmake_property(cached_before CACHE_VARIABLES)
include(GNUInstallDirs)
get_cmake_property(newly_cached CACHE_VARIABLES)
list(REMOVE_ITEM newly_cached ${cached_before})
foreach(name IN LISTS newly_cached)
  set(${name} "${${name}}")
  unset(${name} CACHE)
endforeach()

# Variables are inherited.
set(LIBRARIES "")
set(PRIVATE_LIBS "")

# So are options. Those of a project without CUDA are for gcc, and those of one in CUDA alone for
# nvcc. The other compiler gets only their macros and folders.
get_directory_property(options COMPILE_OPTIONS)
list(TRANSFORM options REPLACE "-Werror=" "-W")
set(macros ${options})
list(FILTER macros INCLUDE REGEX "^-[DUI][^<>]+$")
get_directory_property(parent PARENT_DIRECTORY)
get_directory_property(has_c DIRECTORY "${parent}" DEFINITION CMAKE_C_COMPILER_LOADED)
get_directory_property(has_cxx DIRECTORY "${parent}" DEFINITION CMAKE_CXX_COMPILER_LOADED)
if(NOT CMAKE_CUDA_COMPILER_LOADED AND NOT options MATCHES "LANG[^>]*CUDA")
  set(options "$<$<NOT:$<COMPILE_LANGUAGE:CUDA>>:${options}>" ${macros})
elseif(NOT has_c AND NOT has_cxx AND NOT options MATCHES "COMPILE_LANG")
  set(options "$<$<COMPILE_LANGUAGE:CUDA>:${options}>" ${macros})
endif()
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${options}")

# This code was not written to the larger project's choice of warnings.
foreach(language C CXX)
  if(CMAKE_${language}_FLAGS)
    string(REPLACE "-Werror=" "-W" CMAKE_${language}_FLAGS "${CMAKE_${language}_FLAGS}")
  endif()
  add_compile_options("$<$<COMPILE_LANG_AND_ID:${language},GNU,Clang>:-Wno-error>")
endforeach()

# CMake gives a default architecture only to the first that enables CUDA. If the larger project
# comes second, OFF leaves it with nvcc's default, as it would have had.
function(default_cuda_architectures variable access)
  if(access STREQUAL "MODIFIED_ACCESS" AND NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES OFF PARENT_SCOPE)
  endif()
endfunction()
if(NOT CMAKE_CUDA_COMPILER_LOADED)
  variable_watch(CMAKE_CUDA_COMPILER_LOADED default_cuda_architectures)
endif()
