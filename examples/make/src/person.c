#include "myproj/person.h"

#include <stdlib.h>
#include <string.h>

Person *person_create(const char *name, int age)
{
    Person *person = malloc(sizeof *person);
    if (person && person_update(person, name, age))
        return person;
    free(person);
    return NULL;
}

bool person_update(Person *person, const char *name, int age)
{
    if (strlen(name) >= sizeof person->name || age < 0)
        return false;
    memmove(person->name, name, strlen(name) + 1); /* `name` may be person->name itself */
    person->age = age;
    return true;
}

void person_show(const Person *person, FILE *out)
{
    fprintf(out, "%s, age %d\n", person->name, person->age);
}

void person_speak(const Person *person, FILE *out)
{
    fprintf(out, "Hello, I am %s.\n", person->name);
}

void person_destroy(Person *person)
{
    free(person);
}
