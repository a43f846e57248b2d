// The pane that lists all that the exhibit holds.

import { h } from '../../dom.js';
import { icon } from '../../icons.js';
import { findings, outline, select, selection } from '../../store.js';
import { button, withMenu } from '../../widgets.js';
import { addItems } from '../actions.js';
import { SETTINGS_PAGES, settingsPageOf } from '../settings-pages.js';
import { Tree } from './tree.js';

/** @param {typeof SETTINGS_PAGES[number]} page @param {(takeFocus: boolean) => void} onChoose @param {AbortSignal} lifetime */
function settingsLink(page, onChoose, lifetime) {
	const mark = h(
		'span',
		{ class: 'mark error', role: 'img', 'aria-label': 'Needs mending' },
		icon('error'),
	);
	const choose = () => {
		select(page.section, { key: page.key });
		onChoose(true);
	};
	const link = h(
		'button',
		{ type: 'button', onclick: choose },
		icon(page.icon),
		h('span', { class: 'grow' }, page.title),
		mark,
	);
	selection.watch(
		selected => (link.ariaCurrent = settingsPageOf(selected) === page ? 'page' : null),
		lifetime,
	);
	findings.watch(
		all => (mark.hidden = !all.some(one => one.severity === 'error' && settingsPageOf(one) === page)),
		lifetime,
	);
	return link;
}

/** `onChoose` hears that the curator has finished choosing. @param {(takeFocus: boolean) => void} onChoose @param {AbortSignal} lifetime */
export function outlinePane(onChoose, lifetime) {
	const tree = new Tree(onChoose, lifetime);
	const nothing = h('p', { class: 'help nothing' });
	const search = h('input', {
		type: 'search',
		placeholder: 'Search',
		'aria-label': 'Search the outline',
		dir: 'auto',
	});
	const explain = () => {
		nothing.hidden = tree.rows.length > 0;
		nothing.textContent = search.value
			? 'Nothing has that name.'
			: 'Nothing here yet. Press Add to begin.';
	};
	search.addEventListener('input', () => {
		tree.search(search.value);
		explain();
	});
	outline.watch(explain, lifetime);
	return h(
		'nav',
		{ class: 'outline-pane dark', 'aria-label': 'Outline' },
		h(
			'div',
			{ class: 'settings-links' },
			SETTINGS_PAGES.map(page => settingsLink(page, onChoose, lifetime)),
		),
		h(
			'div',
			{ class: 'outline-tools' },
			search,
			withMenu(
				button('Add', () => {}, { icon: 'add' }),
				addItems,
			),
		),
		nothing,
		tree.element,
	);
}
