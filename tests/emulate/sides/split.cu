// Names that mean one thing with __CUDA_ARCH__ and another without, and that the host uses.
#ifdef __CUDA_ARCH__
#define SIZE 4
__constant__ int table[] = {1, 2};
typedef float real;
enum { FIRST, LAST = 3 };
#else
#define SIZE 1
const int table[] = {1, 2};
typedef double real;
enum { FIRST, LAST = 5 };
#endif

constexpr int size = SIZE;
constexpr int area = size * size;
int exported = SIZE; // unsupported

constexpr __host__ __device__ int width()
{
    return SIZE;
}

struct Record {
#ifndef __CUDA_ARCH__
    char name[8];
#endif
    int value;
};

#ifndef __CUDA_ARCH__
#pragma pack(1)
#endif
struct Header {
    char tag;
    int length;
};
#pragma pack()

typedef struct {
    int items[size];
} Row;

struct Limits {
    static constexpr int value = size;
};

__host__ __device__ int look_up(int i)
{
    return table[i]; // unsupported
}

int by_constant()
{
    return area; // unsupported
}

int by_type()
{
    return sizeof(real); // unsupported
}

int by_enumerator()
{
    return LAST; // unsupported
}

int by_function()
{
    return width(); // unsupported
}

int by_field()
{
    return sizeof(Record); // unsupported
}

int by_packing()
{
    return sizeof(Header); // unsupported
}

int by_bound()
{
    return sizeof(Row); // unsupported
}

int by_member()
{
    return Limits::value; // unsupported
}

int main()
{
    int value = 0;
    return value;
}
