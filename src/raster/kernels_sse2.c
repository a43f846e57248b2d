/* SSE2, which every x86-64 has. */
#include "raster/kernels.h"

#ifdef __x86_64__
#define KERNELS kernels_sse2
#define KERNELS_NAME "sse2"
#define SAMPLERS samplers_sse2
#define VECTOR_BYTES 16
#define V(operation) _mm_##operation

#include "raster/kernels_x86.h"

INLINE void vector_stream(void *to, quads vector)
{
	_mm_stream_si128(to, (raw)vector);
}

/* SSE2 can only pack signed values. */
INLINE void block_narrow(void *to, struct block block)
{
	for (int i = 0; i < PARTS; i += 2)
		_mm_storeu_si128(
			(__m128i *)to + i / 2,
			_mm_packs_epi32((raw)((signed_quads)(block.part[i] << 16) >> 16),
					(raw)((signed_quads)(block.part[i + 1] << 16) >> 16)));
}

INLINE uint32_t vector_signs(quads vector)
{
	return (uint32_t)_mm_movemask_ps((__m128)vector);
}

#include "raster/kernels_sse2_samplers.h"
#endif
