cmake_minimum_required(VERSION 3.22...4.0)
project(myproj VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "A mixed C and CUDA project.")

if(PROJECT_SOURCE_DIR STREQUAL PROJECT_BINARY_DIR)
  message(FATAL_ERROR "Build in a folder of its own: delete CMakeCache.txt and CMakeFiles/, "
    "then run cmake -S . -B build")
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
endif()
if(NOT PROJECT_IS_TOP_LEVEL)
  include(cmake/Subproject.cmake)
elseif("${CMAKE_EXPORT_COMPILE_COMMANDS}" STREQUAL "")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

set(MYPROJ_CUDA AUTO CACHE STRING "Use CUDA: ON, OFF, or AUTO to use it if nvcc is found")
set_property(CACHE MYPROJ_CUDA PROPERTY STRINGS AUTO ON OFF)
option(MYPROJ_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

# CUDA is optional, so it is enabled here and not in project().
include(cmake/ChooseCuda.cmake)
choose_cuda(MYPROJ_CUDA HAVE_CUDA)
if(HAVE_CUDA)
  include(cmake/EnableCuda.cmake)
endif()
include(cmake/Tools.cmake)
include(cmake/Guard.cmake)

run_guard(list "${PROJECT_SOURCE_DIR}/sources.cmake")
set(SOURCES "")
set(PROGRAMS "")
set(TESTS "")
set(INSTALLED "")
set(INCLUDE_DIRS "")
set(AS_CUDA "")
include(sources.cmake)
include(cmake/SourceList.cmake)
guard_listed_files()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# A -D option comes before those.
foreach(language C CXX CUDA)
  foreach(name ${language}_STANDARD ${language}_STANDARD_REQUIRED ${language}_EXTENSIONS POSITION_INDEPENDENT_CODE)
    if(PROJECT_IS_TOP_LEVEL AND DEFINED CACHE{CMAKE_${name}})
      unset(CMAKE_${name})
    endif()
  endforeach()
endforeach()

# A debug build is one even if CFLAGS optimises, as conda's does.
foreach(language C CXX CUDA)
  if(CMAKE_${language}_COMPILER_LOADED AND NOT MSVC)
    string(PREPEND CMAKE_${language}_FLAGS_DEBUG "-O0 -UNDEBUG -U_FORTIFY_SOURCE ")
  endif()
endforeach()

# Each option names its language: nvcc rejects many of gcc's options, and gcc all of nvcc's.
add_compile_options(
  "$<$<COMPILE_LANG_AND_ID:C,GNU,Clang,AppleClang>:SHELL:-Wall -Wextra -Wpedantic>"
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:SHELL:-Wall -Wextra -Wpedantic>"
  "$<$<AND:$<COMPILE_LANGUAGE:CUDA>,$<PLATFORM_ID:Linux>>:-Xcompiler=-Wall,-Wextra>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Wno-deprecated-gpu-targets;$<IF:$<CONFIG:Debug>,-G,-lineinfo>>")

add_library(myproj_lib STATIC ${SOURCES})
set_target_properties(myproj_lib PROPERTIES OUTPUT_NAME myproj)
target_include_directories(myproj_lib PUBLIC include)
if(HAVE_CUDA)
  target_compile_definitions(myproj_lib PUBLIC HAVE_CUDA)
endif()
include(cmake/Runtime.cmake)
target_link_libraries(myproj_lib PUBLIC ${RUNTIME})

include(GNUInstallDirs)
foreach(entry IN LISTS PROGRAMS)
  myproj_read_program("${entry}" program source)
  add_executable(${program} ${source})
  target_link_libraries(${program} PRIVATE myproj_lib)
  myproj_finish_program(${program})
endforeach()

if(MYPROJ_TESTS)
  enable_testing()
  foreach(entry IN LISTS TESTS)
    myproj_read_entry("${entry}" test source)
    add_executable(myproj_${test} ${source})
    target_link_libraries(myproj_${test} PRIVATE myproj_lib)
    set_target_properties(myproj_${test} PROPERTIES OUTPUT_NAME ${test} RUNTIME_OUTPUT_DIRECTORY tests)
    add_test(NAME ${test} COMMAND myproj_${test})
    set_tests_properties(${test} PROPERTIES SKIP_RETURN_CODE 77)
    add_to_memcheck(myproj_${test})
  endforeach()
endif()

if(PROJECT_IS_TOP_LEVEL OR MYPROJ_INSTALL)
  install(TARGETS myproj)
endif()
