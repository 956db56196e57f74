# Acts on the lines of sources.cmake, and leaves in its lists only what is to be built.

# A program or test is one file, or a name with its files in NAME_SOURCES.
function(myproj_read_entry entry name_result files_result)
  set(name "${entry}")
  set(files ${${entry}_SOURCES})
  if(NOT files)
    cmake_path(GET entry STEM LAST_ONLY name)
    set(files "${entry}")
  endif()
  set(${name_result} "${name}" PARENT_SCOPE)
  set(${files_result} "${files}" PARENT_SCOPE)
endfunction()

# The same, with the name of a program's target. main takes the project's. CTest has "test", and a
# larger project may have any name.
macro(myproj_read_program entry target_result files_result)
  myproj_read_entry("${entry}" program_name ${files_result})
  if(program_name STREQUAL "main" AND NOT main_SOURCES)
    set(program_name myproj)
  endif()
  set(${target_result} ${program_name})
  if(program_name STREQUAL "test" AND TESTS)
    set(${target_result} test_program)
  elseif(NOT PROJECT_IS_TOP_LEVEL AND TARGET ${program_name})
    set(${target_result} myproj_${program_name}_program)
  endif()
endmacro()

# For the program that was read last.
function(myproj_finish_program target)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${program_name})
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT target STREQUAL program_name)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  endif()
  if((PROJECT_IS_TOP_LEVEL OR MYPROJ_INSTALL) AND program_name IN_LIST INSTALLED)
    install(TARGETS ${target})
  endif()
endfunction()

# With CUDA off, whatever has a CUDA file is left out. A git merge can repeat a line of the list.
set(FILES "")
foreach(entries SOURCES PROGRAMS TESTS)
  list(REMOVE_DUPLICATES ${entries})
  foreach(entry IN LISTS ${entries})
    myproj_read_entry("${entry}" name files)
    set(host_files "${files}")
    list(FILTER host_files EXCLUDE REGEX "\\.cu$")
    list(REMOVE_ITEM host_files ${AS_CUDA} "")
    if(HAVE_CUDA OR host_files STREQUAL files)
      list(APPEND FILES ${files})
    else()
      list(REMOVE_ITEM ${entries} "${entry}")
    endif()
  endforeach()
endforeach()

# CMake passes over a file whose language is not enabled, in silence.
set(cxx_files ${FILES})
list(FILTER cxx_files INCLUDE REGEX "\\.(C|[cC]([cC]|[pP][pP]|[xX][xX]|\\+\\+))$")
list(REMOVE_ITEM cxx_files ${AS_CUDA} "")
if(cxx_files)
  enable_language(CXX)
endif()
set_property(SOURCE ${cxx_files} PROPERTY LANGUAGE CXX)
set_property(SOURCE ${AS_CUDA} PROPERTY LANGUAGE CUDA)

# Where #include looks. FOLDER:DIR is only for the files in FOLDER, and comes first.
foreach(entry IN LISTS INCLUDE_DIRS)
  if(entry MATCHES "^([^:]+):(.+)$")
    get_filename_component(folder "${CMAKE_MATCH_2}" ABSOLUTE)
    file(GLOB files "${CMAKE_MATCH_1}/*")
    set_property(SOURCE ${files} APPEND PROPERTY INCLUDE_DIRECTORIES "${folder}")
  else()
    include_directories("${entry}")
  endif()
endforeach()

# A library cannot be empty.
if(NOT SOURCES)
  set(SOURCES "${PROJECT_BINARY_DIR}/CMakeFiles/empty.c")
  file(CONFIGURE OUTPUT "${SOURCES}" CONTENT "typedef int nothing_is_shared;\n")
endif()
