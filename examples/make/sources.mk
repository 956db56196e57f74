# What gets built: one path a line, sorted. The .cu files are left out when CUDA is off.

# The code that the programs and tests share.
SOURCES += src/device.c
SOURCES += src/person.c
SOURCES += src/student.c
SOURCES += src/vector_add.cu
SOURCES += src/vector_add_cpu.c

# Each program is built under its file's name, and main under the project's.
PROGRAMS += src/main.c

# Each test is a program too.
TESTS += tests/test_people.c
TESTS += tests/test_vector_add_cpu.c
TESTS += tests/test_vector_add_gpu.c
