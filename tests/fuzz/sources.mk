AS_CUDA += k.cpp
ifdef MORE
PROGRAMS += lab
lab_SOURCES += lab/main.c k.cpp
endif
