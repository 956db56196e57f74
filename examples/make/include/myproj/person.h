#ifndef MYPROJ_PERSON_H
#define MYPROJ_PERSON_H

#include <stdbool.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    char name[64];
    int age;
} Person;

/* Returns NULL if memory runs out, or if person_update would refuse the values. */
Person *person_create(const char *name, int age);
/* Returns false, and changes nothing, for a name that is too long or a negative age. */
bool person_update(Person *person, const char *name, int age);
void person_show(const Person *person, FILE *out);
void person_speak(const Person *person, FILE *out);
void person_destroy(Person *person);

#ifdef __cplusplus
}
#endif

#endif
