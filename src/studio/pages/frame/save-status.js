// Says whether the server has every edit, and if not, why not.

import { online } from '../api.js';
import { fill, h, plural } from '../dom.js';
import { refusalNotice } from '../editor/form/refusal.js';
import { keyLabel, languageName } from '../editor/words.js';
import { icon } from '../icons.js';
import { nodeAt, saving } from '../store.js';
import { announce, lifetimeOf, notice, openDialog } from '../widgets.js';

/** @import { Held } from '../store.js' */

function describe() {
	const { waiting, stuck, held } = saving.value;
	if (held.length)
		return { name: 'held', drawing: 'error', words: `${plural(held.length, 'change')} not saved` };
	if (stuck) return { name: 'stuck', drawing: 'offline', words: 'Not saved yet' };
	if (waiting) return { name: 'saving', drawing: 'more', words: 'Saving' };
	if (!online.value) return { name: 'offline', drawing: 'offline', words: 'Offline' };
	return { name: 'saved', drawing: 'check', words: 'Saved' };
}

/** @param {Held} held */
function heldEntry(held) {
	const place = [nodeAt(held.section)?.title ?? held.section, keyLabel(held.key)];
	if (held.language) place.push(languageName(held.language));
	return h(
		'section',
		{ class: 'stack' },
		h('h3', {}, place.join(' › ')),
		h('textarea', { readonly: true, rows: 3, dir: 'auto', 'aria-label': 'What you typed' }, held.value),
		refusalNotice(held),
	);
}

function summary() {
	const { waiting, stuck, held } = saving.value;
	if (stuck)
		return notice(
			'advice',
			stuck,
			' Keep this tab open: your changes are kept in it, and will be saved as soon as they can be.',
		);
	if (!online.value)
		return notice(
			'advice',
			'The studio cannot be reached. What you type is kept in this tab until it can be.',
		);
	return !waiting && !held.length && notice('good', 'Every change is saved in the exhibit’s folder.');
}

function explain() {
	const body = h('div', { class: 'stack' });
	const lifetime = lifetimeOf(openDialog({ title: 'Saving', body }));
	let shown = '';
	const update = () => {
		const now = JSON.stringify([saving.value, online.value]);
		if (now !== shown) fill(body, summary(), saving.value.held.map(heldEntry));
		shown = now;
	};
	saving.watch(update, lifetime);
	online.watch(update, lifetime);
}

export function saveStatus() {
	const element = h('button', { type: 'button', class: 'button quiet save-status', onclick: explain });
	let troubled = false;
	const update = () => {
		const { name, drawing, words } = describe();
		if (words === element.textContent) return;
		element.dataset.state = name;
		fill(element, icon(drawing), h('span', {}, words));
		// Speaking at each keystroke would drown the typing.
		if (name === 'saving') return;
		if (troubled || name !== 'saved') announce(words);
		troubled = name !== 'saved';
	};
	saving.watch(update);
	online.watch(update);
	return element;
}
