#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "myproj/device.h"
#include "myproj/person.h"
#include "myproj/student.h"
#include "myproj/vector_add.cuh"

static const char description[] = "A mixed C and CUDA project.";
static const char usage[] = "usage: myproj [--size N] [--device auto|gpu|cpu]";

static bool fail(const char *why)
{
    fprintf(stderr, "myproj: %s\n", why);
    return false;
}

static bool meet_people(void)
{
    Person *teacher = person_create("Grace", 45);
    Student *student = student_create("Ada", 19, 1);
    bool ok = teacher && student && student_update(student, "Ada", 20, 2);
    if (ok) {
        person_show(teacher, stdout);
        person_speak(teacher, stdout);
        student_show(student, stdout);
        student_speak(student, stdout);
    }
    student_destroy(student);
    person_destroy(teacher);
    return ok || fail("could not create the people");
}

/* The inputs are small whole numbers, so each sum is exact and known in advance. */
static bool add_and_verify(float *a, float *b, float *sum, size_t n, bool on_gpu)
{
    for (size_t i = 0; i < n; i++) {
        a[i] = (float)(i % 4093);
        b[i] = (float)(i % 4099);
        sum[i] = NAN; /* equal to nothing, so an element that is never written fails */
    }
    if (!on_gpu)
        vector_add_cpu(a, b, sum, n);
    else if (vector_add(a, b, sum, n) != DEVICE_OK)
        return fail(device_error());
    for (size_t i = 0; i < n; i++)
        if (sum[i] != (float)(i % 4093 + i % 4099))
            return fail("vector_add gave a wrong sum");
    return true;
}

static bool add_vectors(size_t n, const char *device)
{
    char gpu_name[256];
    const char *why_cpu = "requested with --device cpu";
    bool on_gpu = false;
    if (strcmp(device, "cpu") != 0) {
        DeviceStatus status = device_select(0, gpu_name, sizeof gpu_name);
        if (status == DEVICE_FAILED || (status == DEVICE_ABSENT && strcmp(device, "gpu") == 0))
            return fail(device_error());
        on_gpu = status == DEVICE_OK;
        why_cpu = device_error();
    }

    size_t room = n / 32 * 32 + 32; /* the GPU fetches 32 floats at a time, so this aligns them */
    float *a = on_gpu ? pinned_alloc(3 * room * sizeof *a) : malloc(3 * room * sizeof *a);
    if (!a)
        return fail(on_gpu ? device_error() : "out of memory; try a smaller --size");
    bool ok = add_and_verify(a, a + room, a + 2 * room, n, on_gpu);
    if (!on_gpu)
        free(a);
    else if (pinned_free(a) != DEVICE_OK)
        return fail(device_error());
    if (ok)
        printf("vector_add: %zu elements verified on %s (%s)\n",
            n, on_gpu ? "gpu" : "cpu", on_gpu ? gpu_name : why_cpu);
    return ok;
}

static bool parse_size(const char *text, size_t *n)
{
    char *end;
    unsigned long long value = strtoull(text, &end, 10);
    *n = (size_t)value;
    return *text >= '0' && *text <= '9' && *end == '\0' && value <= SIZE_MAX / 16;
}

int main(int argc, char **argv)
{
    size_t n = 1000000;
    const char *device = "auto";
    for (int i = 1; i < argc; i += 2) {
        const char *option = argv[i], *value = i + 1 < argc ? argv[i + 1] : "";
        bool is_device = !strcmp(value, "auto") || !strcmp(value, "gpu") || !strcmp(value, "cpu");
        if (strcmp(option, "--help") == 0) {
            printf("%s\n%s\n", description, usage);
            return 0;
        } else if (strcmp(option, "--device") == 0 && is_device) {
            device = value;
        } else if (strcmp(option, "--size") != 0 || !parse_size(value, &n)) {
            fprintf(stderr, "myproj: cannot use '%s %s'\n%s\n", option, value, usage);
            return 2;
        }
    }
    return meet_people() && add_vectors(n, device) ? 0 : 1;
}
