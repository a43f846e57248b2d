// The kiosk's built-in words, to reword or to translate.

import { fill, h } from '../../dom.js';
import { matches } from '../words.js';
import { field } from './field.js';

/** @import { Form } from './binding.js' */

/** @param {Form} form */
export function labelGroups(form) {
	const fields = form.keys.map(key => ({
		key,
		element: field(form, key, {
			label: key.name === 'language-name' ? 'The language’s own name' : key.help,
			help: '',
		}),
	}));
	const of = (/** @type {boolean} */ staff) =>
		fields.filter(({ key }) => Boolean(key.forStaff) === staff).map(one => one.element);
	const staff = h('details', { class: 'group' }, h('summary', {}, h('h2', {}, 'For staff')), of(true));
	const count = h('p', { class: 'help', role: 'status' });
	const search = h('input', {
		type: 'search',
		placeholder: 'Search',
		'aria-label': 'Search the buttons and messages',
		dir: 'auto',
	});
	search.addEventListener('input', () => {
		const { values, defaults } = form.section.value;
		for (const { key, element } of fields) {
			const texts = [values, defaults].flatMap(all => Object.values(all[key.name] ?? {}));
			element.hidden = !matches([key.name, key.help, ...texts].join('\n'), search.value);
		}
		staff.open = search.value !== '';
		fill(count, search.value && `${fields.filter(({ element }) => !element.hidden).length} found`);
	});
	return [
		h(
			'div',
			{ class: 'stack' },
			h(
				'p',
				{ class: 'muted' },
				'Type over any of the built-in words to change them. Keep each {1} and {2}, which the kiosk fills in.',
			),
			search,
			count,
		),
		h('section', { class: 'group' }, h('h2', {}, 'For visitors'), of(false)),
		staff,
	];
}
