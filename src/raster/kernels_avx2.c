/* AVX2. */
#include "raster/kernels.h"

#ifdef __x86_64__
#define KERNELS kernels_avx2
#define KERNELS_NAME "avx2"
#define SAMPLERS samplers_avx2
#define VECTOR_BYTES 32
#define V(operation) _mm256_##operation

#include "raster/kernels_x86.h"

INLINE void vector_stream(void *to, quads vector)
{
	_mm256_stream_si256(to, (raw)vector);
}

INLINE void block_narrow(void *to, struct block block)
{
	raw quarters = _mm256_packus_epi32((raw)block.part[0], (raw)block.part[1]);

	_mm256_storeu_si256(to, _mm256_permute4x64_epi64(quarters, _MM_SHUFFLE(3, 1, 2, 0)));
}

INLINE uint32_t vector_signs(quads vector)
{
	return (uint32_t)_mm256_movemask_ps((__m256)vector);
}

#include "raster/kernels_avx2_samplers.h"
#endif
