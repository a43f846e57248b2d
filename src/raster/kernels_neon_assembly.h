/* The few NEON primitives for which gcc's code from intrinsics is a third longer. It steps a
 * pointer in an instruction of its own, moves vectors in and out of the four adjacent registers
 * that a block's load or store needs, and keeps copies of the halves of vectors. */
#pragma once

#include "raster/kernels.h"

#include <arm_neon.h>

enum { BLUE, GREEN, RED, ALPHA };

struct block {
	uint8x16_t planes[4];
};

/* Sixteen 16-bit products. */
struct wide {
	uint16x8_t low, high;
};

/* clang-format off */
#ifdef __aarch64__
#define TOP_REGISTERS "v28", "v29", "v30", "v31", "{v28.16b - v31.16b}", ""
#define BENEATH_REGISTERS "v24", "v25", "v26", "v27", "{v24.16b - v27.16b}", ""
#define TRANSFER(instruction, first, second) instruction "4 " first ", [%[at]], %[step]"
#define COPY_CODE \
	"ld1 {v28.16b - v31.16b}, [%[from]], %[from_step]\n" \
	"st1 {v28.16b - v31.16b}, [%[to]], %[to_step]"
#define COPY_REGISTERS "v28", "v29", "v30", "v31"
#define STEP_TAKEN 0
#else
/* A block takes two instructions, of which the first steps by half a block. */
#define TOP_REGISTERS "q12", "q13", "q14", "q15", "{d24, d26, d28, d30}", "{d25, d27, d29, d31}"
#define BENEATH_REGISTERS "q8", "q9", "q10", "q11", "{d16, d18, d20, d22}", "{d17, d19, d21, d23}"
#define TRANSFER(instruction, first, second) \
	"v" instruction "4.8 " first ", [%[at]]!\n" \
	"v" instruction "4.8 " second ", [%[at]], %[step]"
#define COPY_CODE \
	"vld1.8 {d24-d27}, [%[from]]!\n" \
	"vld1.8 {d28-d31}, [%[from]], %[from_step]\n" \
	"vst1.8 {d24-d27}, [%[to]]!\n" \
	"vst1.8 {d28-d31}, [%[to]], %[to_step]"
#define COPY_REGISTERS "q12", "q13", "q14", "q15"
#define STEP_TAKEN 32
#endif

#define WITH(macro, registers) macro(registers)
#define READ_INTO(b, g, r, a, first, second) \
	register uint8x16_t blue __asm__(b), green __asm__(g), red __asm__(r), alpha __asm__(a); \
	__asm__ volatile(TRANSFER("ld", first, second) \
		: "=w"(blue), "=w"(green), "=w"(red), "=w"(alpha), [at] "+r"(*from) \
		: [step] "r"(step - STEP_TAKEN) \
		: "memory"); \
	return (struct block){{blue, green, red, alpha}}
#define WRITE_FROM(b, g, r, a, first, second) \
	register uint8x16_t blue __asm__(b) = block.planes[BLUE]; \
	register uint8x16_t green __asm__(g) = block.planes[GREEN]; \
	register uint8x16_t red __asm__(r) = block.planes[RED]; \
	register uint8x16_t alpha __asm__(a) = block.planes[ALPHA]; \
	__asm__ volatile(TRANSFER("st", first, second) \
		: [at] "+r"(*to) \
		: "w"(blue), "w"(green), "w"(red), "w"(alpha), [step] "r"(step - STEP_TAKEN) \
		: "memory")
/* clang-format on */

INLINE struct block block_read_top(const uint8_t **from, ptrdiff_t step)
{
	WITH(READ_INTO, TOP_REGISTERS);
}

INLINE struct block block_read(const uint8_t **from, ptrdiff_t step)
{
	WITH(READ_INTO, BENEATH_REGISTERS);
}

INLINE void block_write(uint8_t **to, ptrdiff_t step, struct block block)
{
	WITH(WRITE_FROM, BENEATH_REGISTERS);
}

INLINE void block_copy(uint8_t **to, ptrdiff_t to_step, const uint8_t **from, ptrdiff_t from_step)
{
	__asm__ volatile(
		COPY_CODE
		: [to] "+r"(*to), [from] "+r"(*from)
		: [to_step] "r"(to_step - STEP_TAKEN), [from_step] "r"(from_step - STEP_TAKEN)
		: COPY_REGISTERS, "memory");
}

/* WEIGH(out, a, near, b, far, bits) sets `out` to a * near + b * far, shifted down to nearest.
 * WEIGH_COLOURS does the same to three planes of blocks, with six sums under way at once on arm64,
 * so that an in-order core never waits for one. */
/* clang-format off */
#ifdef __aarch64__
#define MULTIPLY(instruction, sum, plane, weight) \
	instruction " %[" sum "].8h, %[" plane "].8b, %[" weight "].8b\n" \
	instruction "2 %[" sum "_high].8h, %[" plane "].16b, %[" weight "].16b\n"
#define NARROW(half, lanes, out, sum) "rshrn" half " %[" out "]." lanes ", %[" sum "].8h, %[shift]\n"
#define NARROW_LOW(out, sum) NARROW("", "8b", out, sum)
#define NARROW_HIGH(out, sum) NARROW("2", "16b", out, sum "_high")
#define FIRST_PRODUCT "umull"
#define NEXT_PRODUCT "umlal"
#else
#define MULTIPLY(instruction, sum, plane, weight) \
	instruction " %q[" sum "], %e[" plane "], %e[" weight "]\n" \
	instruction " %q[" sum "_high], %f[" plane "], %f[" weight "]\n"
#define NARROW_LOW(out, sum) "vrshrn.i16 %e[" out "], %q[" sum "], %[shift]\n"
#define NARROW_HIGH(out, sum) "vrshrn.i16 %f[" out "], %q[" sum "_high], %[shift]\n"
#define FIRST_PRODUCT "vmull.u8"
#define NEXT_PRODUCT "vmlal.u8"
#endif

#define SUMS(name) [name] "=&w"(name##_low), [name##_high] "=&w"(name##_high)

#define WEIGH(result, first, first_weight, second, second_weight, bits) do { \
	uint16x8_t x_low, x_high; \
	__asm__(MULTIPLY(FIRST_PRODUCT, "x", "a", "near") MULTIPLY(NEXT_PRODUCT, "x", "b", "far") \
		NARROW_LOW("out", "x") NARROW_HIGH("out", "x") \
		: [out] "=w"(result), SUMS(x) \
		: [a] "w"(first), [near] "w"(first_weight), [b] "w"(second), \
		  [far] "w"(second_weight), [shift] "i"(bits)); \
} while (0)

#ifdef __aarch64__
#define WEIGH_COLOURS(result, first, first_weight, second, second_weight, bits) do { \
	uint16x8_t x_low, x_high, y_low, y_high, z_low, z_high; \
	__asm__(MULTIPLY(FIRST_PRODUCT, "x", "a0", "near") MULTIPLY(FIRST_PRODUCT, "y", "a1", "near") \
		MULTIPLY(FIRST_PRODUCT, "z", "a2", "near") MULTIPLY(NEXT_PRODUCT, "x", "b0", "far") \
		MULTIPLY(NEXT_PRODUCT, "y", "b1", "far") MULTIPLY(NEXT_PRODUCT, "z", "b2", "far") \
		NARROW_LOW("out0", "x") NARROW_LOW("out1", "y") NARROW_LOW("out2", "z") \
		NARROW_HIGH("out0", "x") NARROW_HIGH("out1", "y") NARROW_HIGH("out2", "z") \
		: [out0] "=w"((result).planes[0]), [out1] "=w"((result).planes[1]), \
		  [out2] "=w"((result).planes[2]), SUMS(x), SUMS(y), SUMS(z) \
		: [a0] "w"((first).planes[0]), [a1] "w"((first).planes[1]), \
		  [a2] "w"((first).planes[2]), [near] "w"(first_weight), \
		  [b0] "w"((second).planes[0]), [b1] "w"((second).planes[1]), \
		  [b2] "w"((second).planes[2]), [far] "w"(second_weight), [shift] "i"(bits)); \
} while (0)
#else
#define WEIGH_COLOURS(result, first, first_weight, second, second_weight, bits) do { \
	WEIGH((result).planes[0], (first).planes[0], first_weight, (second).planes[0], second_weight, bits); \
	WEIGH((result).planes[1], (first).planes[1], first_weight, (second).planes[1], second_weight, bits); \
	WEIGH((result).planes[2], (first).planes[2], first_weight, (second).planes[2], second_weight, bits); \
} while (0)
#endif
/* clang-format on */

/* These two round to nearest, and wrap modulo 256. */
#ifdef __aarch64__
INLINE uint8x16_t sum_over_256(struct wide a, struct wide b)
{
	return vraddhn_high_u16(vraddhn_u16(a.low, b.low), a.high, b.high);
}

INLINE uint8x16_t difference_over_256(struct wide a, struct wide b)
{
	return vrsubhn_high_u16(vrsubhn_u16(a.low, b.low), a.high, b.high);
}
#else
#define NARROW_BOTH(instruction, a, b) \
	uint8x16_t both; \
	__asm__(instruction " %e0, %q1, %q3\n" instruction " %f0, %q2, %q4" \
		: "=&w"(both) \
		: "w"((a).low), "w"((a).high), "w"((b).low), "w"((b).high)); \
	return both

INLINE uint8x16_t sum_over_256(struct wide a, struct wide b)
{
	NARROW_BOTH("vraddhn.i16", a, b);
}

INLINE uint8x16_t difference_over_256(struct wide a, struct wide b)
{
	NARROW_BOTH("vrsubhn.i16", a, b);
}
#endif
