// Points in percent of a picture, as `at` and `outline` hold them.

/** @typedef {{x: number, y: number}} Point */

/** @param {number} percent */
function tidy(percent) {
	return Math.round(100 * Math.max(0, Math.min(percent, 100))) / 100;
}

/** On the picture, and no finer than is worth writing. @param {number} x @param {number} y @returns {Point} */
export function pointAt(x, y) {
	return { x: tidy(x), y: tidy(y) };
}

/** Leaves out what is no point. @param {string} text */
export function parsePoints(text) {
	return text.split(/[;\n]/).flatMap(part => {
		const numbers = part.match(/-?\d*\.?\d+/g);
		return numbers?.length === 2 ? [pointAt(Number(numbers[0]), Number(numbers[1]))] : [];
	});
}

/** @param {Point[]} points */
export function printPoints(points) {
	return points.map(({ x, y }) => `${x}, ${y}`).join('; ');
}

/** Moves them all as far that way as keeps them on the picture. @param {Point[]} points @param {Point} by */
export function shifted(points, by) {
	/** @param {'x' | 'y'} axis */
	const allowed = axis => {
		const values = points.map(point => point[axis]);
		return Math.max(-Math.min(...values), Math.min(by[axis], 100 - Math.max(...values)));
	};
	const [x, y] = [allowed('x'), allowed('y')];
	return points.map(point => pointAt(point.x + x, point.y + y));
}

/**
 * The corner after which a new one lengthens the outline least.
 * @param {Point[]} corners @param {Point} point @param {number} shape The picture's width over its height.
 */
export function cornerBefore(corners, point, shape) {
	/** @param {Point} a @param {Point} b */
	const distance = (a, b) => Math.hypot((a.x - b.x) * shape, a.y - b.y);
	const detours = corners.map((from, index) => {
		const to = corners[(index + 1) % corners.length];
		return distance(from, point) + distance(point, to) - distance(from, to);
	});
	return detours.indexOf(Math.min(...detours));
}
