/* AVX2. */
#include "raster/kernels.h"

#ifdef __x86_64__
#define KERNELS kernels_avx2
#define KERNELS_NAME "avx2"
#define VECTOR_BYTES 32
#define V(operation) _mm256_##operation

#include "raster/kernels_x86.h"

INLINE void vector_stream(void *to, quads vector)
{
	_mm256_stream_si256(to, (raw)vector);
}

INLINE void vector_narrow(void *to, quads vector)
{
	_mm_storeu_si128(to, _mm_packs_epi32(_mm256_castsi256_si128((raw)vector),
					     _mm256_extracti128_si256((raw)vector, 1)));
}

INLINE uint32_t vector_signs(quads vector)
{
	return (uint32_t)_mm256_movemask_ps((__m256)vector);
}
#endif
