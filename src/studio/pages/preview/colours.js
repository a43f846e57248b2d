// The colours of a colour map, as #rrggbb.

import { h } from '../dom.js';

/** @import { Point } from './points.js' */

/** The kiosk takes colours that are this near for one and the same. */
const NOISE = 7;

/** Undefined where nothing is painted. @param {HTMLImageElement} image @param {Point} point */
export function colourAt(image, { x, y }) {
	const context = h('canvas', { width: 1, height: 1 }).getContext('2d');
	/** @param {number} percent @param {number} length */
	const pixel = (percent, length) => Math.min(Math.floor((percent * length) / 100), length - 1);
	context?.drawImage(image, -pixel(x, image.naturalWidth), -pixel(y, image.naturalHeight));
	const [red, green, blue, alpha] = context?.getImageData(0, 0, 1, 1).data ?? [];
	if (!(alpha >= 128)) return undefined;
	return `#${[red, green, blue].map(level => level.toString(16).padStart(2, '0')).join('')}`;
}

/** @param {string} one @param {string} other */
export function looksSame(one, other) {
	/** @param {string} colour @param {number} at */
	const level = (colour, at) => parseInt(colour.slice(at, at + 2), 16);
	return Math.hypot(...[1, 3, 5].map(at => level(one, at) - level(other, at))) <= NOISE;
}
