// The exhibit's colours, logo and font.

import { h } from '../../dom.js';
import { setValues } from '../../store.js';
import { attempt } from '../../widgets.js';
import { longColour } from './controls.js';
import { field, group } from './field.js';

/** @import { Form } from './binding.js' */

const COLOURS = /** @type {const} */ (['background', 'panel', 'ink', 'accent']);

/** An empty colour is the built-in one. Each scheme passes `vitrine check` for contrast. */
const SCHEMES = [
	{ name: 'Night sea', background: '', panel: '', accent: '' },
	{ name: 'White wall', background: '#ffffff', panel: '#f2f2f0', accent: '#1f1f1f' },
	{ name: 'Parchment', background: '#f3ead7', panel: '#fffdf7', accent: '#9c3d1e' },
	{ name: 'Forest', background: '#16301f', panel: '#f3f1e2', accent: '#c9d95b' },
	{ name: 'Velvet', background: '#3a1220', panel: '#fbf1ea', accent: '#e8b45a' },
	{ name: 'Charcoal', background: '#141414', panel: '#f5f5f5', accent: '#5cc8e6' },
];

/** @param {Form} form @param {typeof SCHEMES[number]} scheme */
function schemeButton(form, scheme) {
	const wanted = { ...scheme, ink: '' };
	const apply = () => attempt(() => setValues(COLOURS.map(key => form.bind(key).edit(wanted[key]))));
	const sample = h('span', { class: 'sample' }, h('span'), h('span'), h('span'));
	const element = h(
		'button',
		{ type: 'button', class: 'tile scheme', onclick: apply },
		sample,
		h('span', {}, scheme.name),
	);
	/** @param {string} key @param {string} value */
	const resolved = (key, value) => longColour(value || form.keysNamed([key])[0].default);
	const isInUse = () =>
		COLOURS.every(key => resolved(key, form.bind(key).value) === resolved(key, wanted[key]));
	for (const key of COLOURS) {
		sample.style.setProperty(`--sample-${key}`, resolved(key, wanted[key]) ?? null);
		form.bind(key).watch(() => (element.ariaPressed = String(isInUse())));
	}
	return element;
}

/** @param {Form} form */
export function lookGroups(form) {
	const fields = (/** @type {readonly string[]} */ names) =>
		form.keysNamed([...names]).map(key => field(form, key));
	return [
		group('Style', fields(['look'])),
		group(
			'Colours',
			h(
				'div',
				{ class: 'tiles schemes', role: 'group', 'aria-label': 'Ready-made colours' },
				SCHEMES.map(scheme => schemeButton(form, scheme)),
			),
			fields(COLOURS),
		),
		group('Logo and font', fields(['logo', 'font'])),
	];
}
