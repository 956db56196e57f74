#ifndef MYPROJ_STUDENT_H
#define MYPROJ_STUDENT_H

#include <stdbool.h>
#include <stdio.h>

#include "myproj/person.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    Person person; /* embedded, so every person_ function works on &student->person */
    int year;
} Student;

/* Returns NULL if memory runs out, or if student_update would refuse the values. */
Student *student_create(const char *name, int age, int year);
/* Returns false, and changes nothing, for a year below 1 or what person_update refuses. */
bool student_update(Student *student, const char *name, int age, int year);
void student_show(const Student *student, FILE *out);
void student_speak(const Student *student, FILE *out);
void student_destroy(Student *student);

#ifdef __cplusplus
}
#endif

#endif
