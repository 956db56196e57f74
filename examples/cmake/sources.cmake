# What gets built: one path a line, sorted. The .cu files are left out when CUDA is off.

# The code that the programs and tests share.
list(APPEND SOURCES src/device.c)
list(APPEND SOURCES src/person.c)
list(APPEND SOURCES src/student.c)
list(APPEND SOURCES src/vector_add.cu)
list(APPEND SOURCES src/vector_add_cpu.c)

# Each program is built under its file's name, and main under the project's.
list(APPEND PROGRAMS src/main.c)

# Each test is a program too.
list(APPEND TESTS tests/test_people.c)
list(APPEND TESTS tests/test_vector_add_cpu.c)
list(APPEND TESTS tests/test_vector_add_gpu.c)
