#include "myproj/student.h"

#include <stdlib.h>

Student *student_create(const char *name, int age, int year)
{
    Student *student = malloc(sizeof *student);
    if (student && student_update(student, name, age, year))
        return student;
    free(student);
    return NULL;
}

bool student_update(Student *student, const char *name, int age, int year)
{
    if (year < 1 || !person_update(&student->person, name, age))
        return false;
    student->year = year;
    return true;
}

void student_show(const Student *student, FILE *out)
{
    fprintf(out, "Year %d student: ", student->year);
    person_show(&student->person, out);
}

void student_speak(const Student *student, FILE *out)
{
    person_speak(&student->person, out);
    fprintf(out, "I am in year %d of my studies.\n", student->year);
}

void student_destroy(Student *student)
{
    free(student);
}
