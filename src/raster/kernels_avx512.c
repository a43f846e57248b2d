/* AVX-512, where a row of a cell is one register. Posed sprites are left to AVX2's samplers. */
#include "raster/kernels.h"

#ifdef __x86_64__
#define KERNELS kernels_avx512
#define KERNELS_NAME "avx512"
#define SAMPLERS samplers_avx2
#define VECTOR_BYTES 64
#define V(operation) _mm512_##operation

#include "raster/kernels_x86.h"

INLINE void vector_stream(void *to, quads vector)
{
	_mm512_stream_si512(to, (raw)vector);
}

INLINE void block_narrow(void *to, struct block block)
{
	_mm256_storeu_si256(to, _mm512_cvtepi32_epi16((raw)block.part[0]));
}

INLINE uint32_t vector_signs(quads vector)
{
	return _mm512_cmplt_epi32_mask((raw)vector, _mm512_setzero_si512());
}
#endif
