# Enables CUDA with what choose_cuda chose, and finds the libraries of that nvcc's own toolkit.

# Toolkits differ in layout, and nvcc may be a wrapper, so ask it for its own paths.
separate_arguments(options NATIVE_COMMAND "$ENV{CUDAFLAGS} ${CMAKE_CUDA_FLAGS}")
foreach(host ${CMAKE_CUDA_HOST_COMPILER} $ENV{CUDAHOSTCXX})
  list(APPEND options "-ccbin=${host}")
endforeach()
execute_process(COMMAND ${CMAKE_CUDA_COMPILER} ${options} --dryrun -c -x cu none.cu OUTPUT_QUIET ERROR_VARIABLE said)
string(REGEX MATCH " LIBRARIES=([^\n]*[\" ])?-L([^\"\n]*[^\"\n ])" said "${said}")
set(cuda_folder "${CMAKE_MATCH_2}")

# pip's wheels name lib64 but have lib. nvcc adds the variable LIBRARIES to its links.
set(usual_libraries "$ENV{LIBRARIES}")
set(is_misnamed FALSE)
if(cuda_folder MATCHES "lib64$" AND NOT EXISTS "${cuda_folder}")
  set(is_misnamed TRUE)
  string(REGEX REPLACE "64$" "" cuda_folder "${cuda_folder}")
  set(ENV{LIBRARIES} "\"-L${cuda_folder}\" ${usual_libraries}")
endif()
if(CMAKE_CROSSCOMPILING AND cuda_folder AND NOT EXISTS "${cuda_folder}")
  message(WARNING "This toolkit lacks ${cuda_folder}. Install the CUDA runtime for that target.")
endif()

if(NOT CMAKE_CUDA_COMPILER_LOADED)
  # CMake's own trial builds need only one plain architecture, and older CMakes reject 100f.
  set(all_architectures ${CMAKE_CUDA_ARCHITECTURES})
  string(REGEX MATCH "[0-9]+|OFF" CMAKE_CUDA_ARCHITECTURES "${all_architectures}")
  enable_language(CUDA)
  set(CMAKE_CUDA_ARCHITECTURES ${all_architectures})
endif()
set(ENV{LIBRARIES} "${usual_libraries}")
if(is_misnamed)
  string(APPEND CMAKE_CUDA_FLAGS " \"-L${cuda_folder}\"")
endif()

# Left to itself, CMake takes the libraries of any toolkit in CUDAToolkit_ROOT or CMAKE_PREFIX_PATH.
if(EXISTS "${cuda_folder}")
  file(REAL_PATH "${cuda_folder}" cuda_folder)
  cmake_path(GET cuda_folder PARENT_PATH CUDAToolkit_ROOT)
  set(only_there NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH PATHS "${cuda_folder}")
  string(REGEX MATCH "^[0-9]+" major "${CMAKE_CUDA_COMPILER_VERSION}")
  find_library(CUDA_CUDART NAMES cudart libcudart.so.${major} cudart_static ${only_there})
  find_library(CUDA_cudart_LIBRARY NAMES cudart libcudart.so.${major} ${only_there})
  find_library(CUDA_cudart_static_LIBRARY cudart_static ${only_there})
endif()
if(EXISTS "${cuda_folder}/libcudart_static.a")
  execute_process(COMMAND "${CMAKE_COMMAND}" -E compare_files "${cuda_folder}/libcudart_static.a"
    "${CUDA_cudart_static_LIBRARY}" RESULT_VARIABLE differs)
  if(differs)
    message(FATAL_ERROR "${CUDA_cudart_static_LIBRARY} was found earlier, and is not the runtime of "
      "${CMAKE_CUDA_COMPILER}. Set CUDAToolkit_ROOT to that toolkit, and start from an empty build folder.")
  endif()
endif()
find_package(CUDAToolkit REQUIRED)

# CMake learnt nvcc's option for C++20 in 3.25.2.
if(NOT CMAKE_CUDA20_STANDARD_COMPILE_OPTION AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
endif()

# clangd cannot read options that are hidden in response files.
set(CMAKE_CUDA_USE_RESPONSE_FILE_FOR_INCLUDES OFF)
