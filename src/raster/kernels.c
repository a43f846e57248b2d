#include "raster/kernels.h"

#include "base/memory.h"

#include <pthread.h>

#if defined(__arm__)
#include <sys/auxv.h>
#endif

/* A 4x4 Bayer matrix, cut down to the three, two and three bits that RGB565 drops. */
#define DITHER(level) ((level) / 2 * 0x010001 + (level) / 4 * 0x000100)
#define FOUR(a, b, c, d) DITHER(a), DITHER(b), DITHER(c), DITHER(d)
#define ROW(...) FOUR(__VA_ARGS__), FOUR(__VA_ARGS__), FOUR(__VA_ARGS__), FOUR(__VA_ARGS__)

const uint32_t dither_pattern[CELL_HEIGHT][CELL_WIDTH] = {
	{ROW(0, 8, 2, 10)},
	{ROW(12, 4, 14, 6)},
	{ROW(3, 11, 1, 9)},
	{ROW(15, 7, 13, 5)},
};

/* Each is defined only on its own architecture. */
extern const struct kernels kernels_avx512, kernels_avx2, kernels_sse2, kernels_neon,
	kernels_portable;

static const struct kernels *supported[5];

/* Asked here, because any code in a kernel's own file may use its instructions. */
static void find_supported(void)
{
	const struct kernels **next = supported;

#if defined(__x86_64__)
	bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");

	if (avx2 && __builtin_cpu_supports("avx512bw"))
		*next++ = &kernels_avx512;
	if (avx2)
		*next++ = &kernels_avx2;
	*next++ = &kernels_sse2;
#elif defined(__aarch64__)
	*next++ = &kernels_neon;
#elif defined(__arm__) && defined(__ARM_PCS_VFP)
	if (getauxval(AT_HWCAP) & HWCAP_ARM_NEON)
		*next++ = &kernels_neon;
#endif
	*next = &kernels_portable;
}

const struct kernels *kernels_supported(int index)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, find_supported);
	return index < COUNT_OF(supported) ? supported[index] : NULL;
}
