// Tells the curator what came of something.

import { h } from '../dom.js';
import { turn } from '../frame/history.js';
import { Observable } from '../observable.js';
import { change } from '../store.js';
import { toast } from '../widgets.js';

const SHOWN_AT_ONCE = 5;

/** Grows as each arrival is sent to be accepted. */
export const lastArrival = new Observable(0);

/** As `change`, for one that brings files. @param {string} path @param {object} body */
export function changeFiles(path, body) {
	lastArrival.value++;
	return change(path, body);
}

/** @param {string} message @param {Partial<import('../draft').Done>} done */
export function offerUndo(message, { state }) {
	toast(message, { action: { label: 'Undo', run: () => turn('undo', state?.undo?.id) } });
}

/** A long list starts folded. @param {string} heading @param {string[]} lines */
export function lineList(heading, lines, open = lines.length <= SHOWN_AT_ONCE) {
	return h(
		'details',
		{ class: 'lines', open },
		h('summary', {}, heading),
		h(
			'ul',
			{},
			lines.map(line => h('li', {}, line)),
		),
	);
}

/** As in "“a”, “b” and 3 more". @param {string[]} names */
export function quoted(names) {
	const shown = names.slice(0, 3).map(name => `“${name}”`);
	const rest = names.length > shown.length ? [`${names.length - shown.length} more`] : [];
	return new Intl.ListFormat('en-GB').format([...shown, ...rest]);
}
