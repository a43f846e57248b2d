#include "media/lab.h"

/* Bradford chromatic adaptation, as in ICC profiles, scales these cone responses. */
static const double xyz_to_cones[3][3] = {
	{0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}};
static const double cones_to_xyz[3][3] = {{0.9869929, -0.1470543, 0.1599627},
					  {0.4323053, 0.5183603, 0.0492912},
					  {-0.0085287, 0.0400428, 0.9684867}};
static const double xyz_to_linear[3][3] = {{3.2409699, -1.5373832, -0.4986108},
					   {-0.9692436, 1.8759675, 0.0415551},
					   {0.0556301, -0.2039770, 1.0569715}};

struct triple {
	double at[3];
};

static struct triple multiply(const double matrix[3][3], struct triple from)
{
	struct triple to = {0};

	for (int row = 0; row < 3; row++)
		for (int column = 0; column < 3; column++)
			to.at[row] += matrix[row][column] * from.at[column];
	return to;
}

static struct triple xyz_of(struct chromaticity white)
{
	return (struct triple){.at = {white.x / white.y, 1, (1 - white.x - white.y) / white.y}};
}

void lab_init(struct lab *lab, struct chromaticity white)
{
	struct triple own = multiply(xyz_to_cones, xyz_of(white));
	struct triple screen = multiply(xyz_to_cones, xyz_of(srgb_space.gamut.white));

	for (int column = 0; column < 3; column++) {
		struct triple colour = {0};

		colour.at[column] = xyz_of(white).at[column];
		colour = multiply(xyz_to_cones, colour);
		for (int i = 0; i < 3; i++)
			colour.at[i] *= screen.at[i] / own.at[i];
		colour = multiply(xyz_to_linear, multiply(cones_to_xyz, colour));
		for (int row = 0; row < 3; row++)
			lab->to_linear[row][column] = (float)colour.at[row];
	}
	lab->levels = srgb_levels();
}

static float expand(float root)
{
	return root > 6.0F / 29 ? root * root * root : 108.0F / 841 * (root - 4.0F / 29);
}

void lab_to_srgb(const struct lab *lab, const float values[3], uint8_t rgb[3])
{
	enum { TOP = (1 << LINEAR_BITS) - 1 };
	float middle = (values[0] + 16) * (1.0F / 116);
	float x = expand(middle + values[1] * (1.0F / 500));
	float y = expand(middle);
	float z = expand(middle - values[2] * (1.0F / 200));

	for (int i = 0; i < 3; i++) {
		const float *row = lab->to_linear[i];
		float light = row[0] * x + row[1] * y + row[2] * z;

		rgb[i] = lab->levels[light >= 1 ? TOP : light > 0 ? (int)(light * TOP + 0.5F) : 0];
	}
}
