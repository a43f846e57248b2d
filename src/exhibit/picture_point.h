/* Places on a picture, from 0 to 1 across and down it. */
#pragma once

struct picture_point {
	double x, y;
};

struct picture_points {
	const struct picture_point *all;
	int count;
};
