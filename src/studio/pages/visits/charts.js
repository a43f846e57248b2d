// Charts in SVG. Lengths across are percentages, so they fit any width and their text stays sharp.

import { h, plural, svg } from '../dom.js';

/** @typedef {import('./calendar.js').Column} Column */

const HEIGHT = 220;
const MOST_TICKS = 6;

/** @param {number} number */
export const figure = number => number.toLocaleString('en');

/** A round whole number, of which four reach `most`. @param {number} most */
function gridStep(most) {
	const power = 10 ** Math.floor(Math.log10(Math.max(most / 4, 1)));
	return power * ([1, 2, 5].find(factor => 4 * factor * power >= most) ?? 10);
}

/** @param {number} count @param {number} y */
function gridLine(count, y) {
	return svg(
		'g',
		{},
		svg('line', { x1: 0, x2: '100%', y1: y, y2: y, class: count ? 'grid' : 'axis' }),
		svg('text', { x: -10, y: y + 4, 'text-anchor': 'end' }, figure(count)),
	);
}

/** @param {string} unit @param {Column[]} columns */
function columnTable(unit, columns) {
	return h(
		'details',
		{},
		h('summary', {}, 'Show as a table'),
		h(
			'table',
			{ class: 'table' },
			h(
				'thead',
				{},
				h(
					'tr',
					{},
					h('th', { scope: 'col' }, unit[0].toUpperCase() + unit.slice(1)),
					h('th', { scope: 'col', class: 'figure' }, 'Visits'),
				),
			),
			h(
				'tbody',
				{},
				columns.map(({ label, count }) =>
					h(
						'tr',
						{},
						h('th', { scope: 'row' }, label),
						h('td', { class: 'figure' }, figure(count)),
					),
				),
			),
		),
	);
}

/** @param {string} unit @param {Column[]} columns */
export function columnChart(unit, columns) {
	const busiest = columns.reduce((best, column) => (column.count > best.count ? column : best));
	const step = gridStep(busiest.count);
	const lines = Math.max(Math.ceil(busiest.count / step), 1);
	const stride = unit === 'day' && columns.length > 14 ? 7 : 1;
	const tickEvery = stride * Math.ceil(columns.length / stride / MOST_TICKS);
	const summary = `The busiest ${unit}: ${busiest.label}, with ${plural(busiest.count, 'visit')}.`;
	/** @param {number} count */
	const y = count => HEIGHT * (1 - Math.max(count, 0) / (step * lines));
	/** @param {number} slots */
	const across = slots => `${(100 * slots) / columns.length}%`;
	/** @param {Column} column @param {number} i */
	const draw = (column, i) =>
		svg(
			'g',
			{ class: `column ${column === busiest ? 'busiest' : ''}` },
			svg('title', {}, `${column.label}: ${plural(column.count, 'visit')}`),
			svg('rect', { class: 'reach', x: across(i), width: across(1), height: HEIGHT }),
			svg('rect', {
				class: 'bar',
				x: across(i + 0.14),
				width: across(0.72),
				y: y(column.count),
				height: HEIGHT - y(column.count),
				rx: 2,
			}),
			i % tickEvery === 0 &&
				svg('text', { x: across(i + 0.5), y: HEIGHT + 20, 'text-anchor': 'middle' }, column.tick),
		);
	return [
		h('p', { class: 'muted' }, summary),
		svg(
			'svg',
			{
				class: 'column-chart',
				height: HEIGHT + 28,
				role: 'img',
				'aria-label': `A chart of visits by ${unit}. ${summary}`,
			},
			Array.from({ length: lines + 1 }, (_, i) => gridLine(i * step, y(i * step))),
			columns.map(draw),
		),
		columnTable(unit, columns),
	];
}

/**
 * `part` is a share of `count`, drawn within its bar.
 * @typedef {{label: string, aside?: import('../dom.js').Child, count: number, part?: number, figures: string[], marked?: boolean}} Bar
 */

/** @param {Bar} bar @param {number} most */
function drawBar({ count, part = 0, marked }, most) {
	/** @param {string} name @param {number} value */
	const rect = (name, value) =>
		svg('rect', { class: name, width: `${(100 * Math.max(value, 0)) / most}%`, height: 10, rx: 5 });
	return svg(
		'svg',
		{ class: 'bar-chart', height: 10, 'aria-hidden': true },
		rect('track', most),
		rect(marked ? 'bar marked' : 'bar', count),
		part > 0 && rect('part', Math.min(part, count)),
	);
}

/**
 * A table, so that every figure can be read out, with a bar under each name.
 * @param {string[]} headings @param {Bar[]} bars @param {number} [most] What a full bar stands for.
 */
export function barChart(headings, bars, most = Math.max(...bars.map(bar => bar.count))) {
	return h(
		'table',
		{ class: 'bars' },
		h(
			'thead',
			{},
			h(
				'tr',
				{},
				headings.map((heading, i) => h('th', { scope: 'col', class: i > 0 && 'figure' }, heading)),
			),
		),
		h(
			'tbody',
			{},
			bars.map(bar =>
				h(
					'tr',
					{},
					h(
						'th',
						{ scope: 'row' },
						h('bdi', {}, bar.label),
						' ',
						bar.aside,
						drawBar(bar, Math.max(most, 1)),
					),
					bar.figures.map(text => h('td', { class: 'figure' }, text)),
				),
			),
		),
	);
}
