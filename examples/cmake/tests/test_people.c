#include "myproj/student.h"

#include <stdio.h>
#include <string.h>

#include "myproj/person.h"

#include "check.h"

int main(void)
{
    CHECK(person_create("Ada", -1) == NULL);

    Student *student = student_create("Ada", 19, 1);
    CHECK(student != NULL);
    CHECK(student_update(student, "Augusta", 20, 2));
    CHECK(!student_update(student, "Nobody", 30, 0));

    char text[128] = "";
    FILE *file = tmpfile();
    CHECK(file != NULL);
    student_show(student, file);
    person_speak(&student->person, file);
    rewind(file);
    CHECK(fread(text, 1, sizeof text - 1, file) > 0);
    CHECK(strcmp(text, "Year 2 student: Augusta, age 20\nHello, I am Augusta.\n") == 0);

    fclose(file);
    student_destroy(student);
    return 0;
}
