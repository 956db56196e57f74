# Settings and targets for daily work.

option(MYPROJ_SANITIZE "Check the host code with AddressSanitizer and UBSan" OFF)
if(MYPROJ_SANITIZE)
  set(flags -fsanitize=address)
  if(NOT MSVC)
    list(APPEND flags -g -fsanitize=undefined -fno-sanitize-recover=all)
    add_link_options("$<HOST_LINK:${flags}>")
  endif()
  list(TRANSFORM flags PREPEND "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=>")
  add_compile_options(${flags})
  add_compile_definitions(USE_SANITIZERS)
endif()

option(MYPROJ_CCACHE "Compile through ccache" OFF)
if(MYPROJ_CCACHE)
  find_program(CCACHE ccache)
  if(NOT CCACHE)
    message(FATAL_ERROR "ccache not found. Install it, or use -DMYPROJ_CCACHE=OFF.")
  endif()
  foreach(language C CXX CUDA)
    set(CMAKE_${language}_COMPILER_LAUNCHER "${CCACHE}")
  endforeach()
endif()

# A larger project that includes this one may have targets of these names.
if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(format sh "${PROJECT_SOURCE_DIR}/scripts/format" VERBATIM)
  find_program(COMPUTE_SANITIZER compute-sanitizer HINTS "${CUDAToolkit_BIN_DIR}")
  if(COMPUTE_SANITIZER)
    add_custom_target(memcheck)
  else()
    add_custom_target(memcheck VERBATIM
      COMMAND "${CMAKE_COMMAND}" -E echo "compute-sanitizer not found. It comes with the CUDA toolkit."
      COMMAND "${CMAKE_COMMAND}" -E false)
  endif()
endif()

function(add_to_memcheck test)
  if(PROJECT_IS_TOP_LEVEL AND COMPUTE_SANITIZER)
    add_dependencies(memcheck ${test})
    add_custom_command(TARGET memcheck POST_BUILD VERBATIM COMMAND "${CMAKE_COMMAND}" -E env REQUIRE_GPU=1
      "${COMPUTE_SANITIZER}" --error-exitcode 1 --require-cuda-init no --report-api-errors no "$<TARGET_FILE:${test}>")
  endif()
endfunction()

# A run of ctest that skipped tests lists them in a log, and then ends with a note.
function(note_skipped_tests)
  set(custom "${PROJECT_BINARY_DIR}/CTestCustom.cmake")
  set(banner "# Written by cmake/Tools.cmake, unless you put a file of your own here.")
  if(EXISTS "${custom}")
    file(STRINGS "${custom}" first_line LIMIT_COUNT 1)
    if(NOT first_line STREQUAL banner)
      return()
    endif()
  endif()
  set(log Testing/Temporary/LastTestsDisabled.log)
  file(CONFIGURE OUTPUT "${custom}" @ONLY CONTENT [[
@banner@
file(REMOVE "${CMAKE_CURRENT_LIST_DIR}/@log@")
set(CTEST_CUSTOM_POST_TEST "\"@CMAKE_COMMAND@\" -P CMakeFiles/skipped.cmake")
]])
  file(CONFIGURE OUTPUT CMakeFiles/skipped.cmake @ONLY CONTENT [[
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/../@log@")
  message("No kernel ran in the tests skipped for want of a GPU or CUDA. To run them on the CPU: gvgen emulate --tests")
endif()
]])
endfunction()
if(PROJECT_IS_TOP_LEVEL)
  note_skipped_tests()
endif()
