extern __device__ int from_other;
__device__ int twice(int x);
void read_other(int *out);
