/* SSE2, which every x86-64 has. */
#include "raster/kernels.h"

#ifdef __x86_64__
#define KERNELS kernels_sse2
#define KERNELS_NAME "sse2"
#define VECTOR_BYTES 16
#define V(operation) _mm_##operation

#include "raster/kernels_x86.h"

INLINE void vector_stream(void *to, quads vector)
{
	_mm_stream_si128(to, (raw)vector);
}

INLINE void vector_narrow(void *to, quads vector)
{
	_mm_storel_epi64(to, _mm_packs_epi32((raw)vector, (raw)vector));
}

INLINE uint32_t vector_signs(quads vector)
{
	return (uint32_t)_mm_movemask_ps((__m128)vector);
}
#endif
