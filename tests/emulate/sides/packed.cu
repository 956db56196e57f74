// Structs that only the host has, under #pragma pack and beside it. Prints each one's size.
#include <stdio.h>

#define FIELDS                                                                                     \
    char tag;                                                                                      \
    double value;

#ifndef __CUDA_ARCH__
#pragma pack(push, 1)
struct Pushed {
    FIELDS
};
#pragma pack(push)
#pragma pack(4)
typedef struct {
    FIELDS
} Nested;
#pragma pack(pop)
template <class T> struct Popped {
    FIELDS
};
#pragma pack(pop)
struct Before {
    FIELDS
};
#endif

#pragma pack(2)
struct Shared {
    FIELDS
};
#ifndef __CUDA_ARCH__
struct Last {
    FIELDS
};
#endif
#pragma pack()

struct After {
    FIELDS
};

int main()
{
#ifndef __CUDA_ARCH__
    printf("%zu %zu %zu ", sizeof(Pushed), sizeof(Nested), sizeof(Popped<int>));
    printf("%zu %zu %zu %zu\n", sizeof(Before), sizeof(Shared), sizeof(Last), sizeof(After));
#endif
}
