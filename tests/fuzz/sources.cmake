list(APPEND PROGRAMS lab "a b.c")
set(lab_SOURCES lab/main.c
  k.cpp) # a comment
