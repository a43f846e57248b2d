// Line drawings on a grid of 24, in the colour of the text.

import { svg } from './dom.js';

/** @param {number} x @param {number} y @param {number} r */
const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** @param {number} x @param {number} y @param {number} width @param {number} height */
const box = (x, y, width, height) =>
	`M${x + 2} ${y}h${width - 4}q2 0 2 2v${height - 4}q0 2-2 2` +
	`h${4 - width}q-2 0-2-2v${4 - height}q0-2 2-2z`;

const RING = circle(12, 12, 9);
const SHEET = 'M6 3h8l5 5v13H6zM14 3v5h5';
const SPEAKER = 'M4 9h4l5-4v14l-5-4H4z';
const PICTURE = `${box(3, 4, 18, 16)}${circle(8.5, 9.5, 1.3)}M4 18l6-5 3 3 3-4 5 5`;

/** @type {Record<string, string>} */
const PATHS = {
	add: 'M12 5v14M5 12h14',
	advice: `${RING}M12 11v5M12 8v.01`,
	attract: `${box(3, 4, 18, 12)}M12 16v4M8 20h8M10.5 7.5l4 2.5-4 2.5z`,
	chart: 'M4 4v16h16M9 16v-4M13.5 16V7M18 16v-6',
	check: 'M5 12.5l4.5 4.5L19 7.5',
	close: 'M6 6l12 12M18 6L6 18',
	delete: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5',
	down: 'M6 9l6 6 6-6',
	download: 'M12 4v11M7 11l5 5 5-5M5 20h14',
	edit: 'M4 20l1-4.5L16 4.5 19.5 8l-11 11zM13.5 7l3.5 3.5',
	enlarge: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
	error: 'M12 3.5L21.5 20h-19zM12 10v4M12 17v.01',
	file: SHEET,
	folder: 'M3 5h6l2 3h10v11H3z',
	font: 'M3 19L8.5 5 14 19M5 14.5h7M21 12v7M21 15.5a2.7 3.2 0 1 0 0 .1',
	grip: 'M9 6v.01M15 6v.01M9 12v.01M15 12v.01M9 18v.01M15 18v.01',
	home: 'M3 11l9-8 9 8M5.5 9.5V20h5v-6h3v6h5V9.5',
	keyboard: `${box(2.5, 6, 19, 12)}M7 10v.01M10.3 10v.01M13.7 10v.01M17 10v.01M8 14.5h8`,
	labels: 'M4 5h16v11h-9l-4 4v-4H4zM8 9h8M8 12.5h5',
	language: `${RING}M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18`,
	left: 'M15 6l-6 6 6 6',
	list: 'M4 6h16M4 12h16M4 18h16',
	marker: `M12 21c-4-4.5-7-7.5-7-11a7 7 0 0 1 14 0c0 3.5-3 6.5-7 11z${circle(12, 10, 2.3)}`,
	more: circle(5, 12, 0.7) + circle(12, 12, 0.7) + circle(19, 12, 0.7),
	mute: `${SPEAKER}M17 9.5l5 5M22 9.5l-5 5`,
	offline: `${RING}M5.7 5.7l12.6 12.6`,
	outline: 'M5 8l9-4 6 7-4 9-11-3z',
	palette:
		'M12 3a9 9 0 1 0 0 18c3 0 .5-4.5 3.5-5s5.5 0 5.5-4a9 9 0 0 0-9-9z' +
		'M7.5 13v.01M9 8.5v.01M14 7.5v.01M17 11v.01',
	picture: PICTURE,
	play: 'M8 5l11 7-11 7z',
	publish: 'M12 20V9M7 13l5-5 5 5M5 4h14',
	redo: 'M15 4l5 5-5 5M20 9H9.5a5.5 5.5 0 0 0 0 11H13',
	restart: 'M4 4v5h5M4.6 9A8 8 0 1 1 4 13',
	right: 'M9 6l6 6-6 6',
	screen: `${box(3, 4, 18, 12)}M12 16v4M8 20h8`,
	search: `${circle(10.5, 10.5, 6.5)}M15.5 15.5l5 5`,
	shield: 'M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6zM8.5 12l2.5 2.5 4.5-5',
	sheet: `${box(3, 4, 18, 16)}M3 10h18M3 15h18M9 4v16`,
	sound: `${SPEAKER}M16.5 9a4 4 0 0 1 0 6M19 6a8.5 8.5 0 0 1 0 12`,
	turn: `${box(3, 11, 13, 10)}M10 5h5a5 5 0 0 1 5 5v3M13 2l-3 3 3 3`,
	undo: 'M9 4L4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H11',
	up: 'M6 15l6-6 6 6',
	upload: 'M12 16V5M7 9l5-5 5 5M5 20h14',

	// The kinds of activity.
	compare: 'M12 3v18M8 8l-4 4 4 4M16 8l4 4-4 4',
	explore: `${RING}M15.5 8.5l-2 5-5 2 2-5z`,
	film: `${box(3, 5, 18, 14)}M10 9l5 3-5 3z`,
	find: `${circle(10.5, 10.5, 6.5)}M15.5 15.5l5 5`,
	gallery: PICTURE,
	jigsaw: 'M4 8h4.5a2.6 2.6 0 1 1 3 0H16v4.5a2.6 2.6 0 1 1 0 3V20H4v-4.5a2.4 2.4 0 1 0 0-3z',
	menu: box(4, 4, 6.5, 6.5) + box(13.5, 4, 6.5, 6.5) + box(4, 13.5, 6.5, 6.5) + box(13.5, 13.5, 6.5, 6.5),
	page: `${SHEET}M9.5 13h6M9.5 17h6`,
	pairs: `${box(3, 7, 11, 14)}M9 3.5h10q2 0 2 2V15q0 2-2 2h-1.5`,
	puzzle: 'M4 4h16v8h-8v8H4zM12 4v8H4M16 16h5v5h-5z',
	quiz: `${RING}M9.3 9.5a2.8 2.8 0 1 1 4 2.5c-1 .5-1.3 1-1.3 2M12 17v.01`,
	runner: `${circle(15, 5, 1.5)}M6 11l4-3 4 1.5 2 3h3M12.5 9l-2 5.5 4 2.5v4M10.5 14.5L8 18H4`,
	sort: 'M12 3v10M8 9.5l4 4 4-4M4 13v7h16v-7',
};

/** A name that has no drawing, such as that of a new kind of activity, gets a picture's. @param {string} name */
export function icon(name) {
	return svg(
		'svg',
		{ class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': true },
		svg('path', { d: PATHS[name] ?? PICTURE }),
	);
}
