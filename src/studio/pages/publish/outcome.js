// A publication's progress, and what came of it.

import { h, plural } from '../dom.js';
import { notice } from '../widgets.js';

/** @typedef {import('./publish.d.ts').Publication} Publication */
/** @typedef {import('./publish.d.ts').Result} Result */

export const STAGES = {
	queued: 'Getting ready',
	reading: 'Comparing with what plays',
	copying: 'Copying to the kiosk',
	checking: 'Trying every activity on the kiosk',
	preparing: 'Preparing the pictures',
	'awaiting-visitor': 'Waiting for the visitor to leave, as the trial needs the kiosk’s memory',
};

/** @param {string[]} lines */
function list(lines) {
	return h(
		'ul',
		{ class: 'lines' },
		lines.map(line => h('li', { dir: 'auto' }, line)),
	);
}

/** @param {Publication['what']} what @param {Result} result @param {boolean} waiting */
function headline(what, result, waiting) {
	const done = { draft: 'Published.', zip: 'Published from a zip file.', previous: 'Switched.' }[what];
	const undone = what === 'previous' ? 'Not switched' : 'Not published';
	const title = `“${result.title}”`;
	if (result.verdict === 'refused')
		return [`${undone}: the exhibit needs mending.`, 'Visitors noticed nothing.'];
	if (result.verdict === 'failed') return [`${undone}.`, 'The kiosk carries on as before.'];
	if (waiting) return [done, `${title} starts as soon as the visitor has finished their game.`];
	return result.verdict === 'updated'
		? [done, `${title} went on show.`]
		: ['Nothing to do.', `${title} was playing already.`];
}

/** @param {{what: Publication['what'], result: Result, waiting: boolean} | null} model */
export function drawResult(model) {
	if (!model) return null;
	const { what, result, waiting } = model;
	const [strong, rest] = headline(what, result, waiting);
	return [
		notice(
			result.problems.length ? 'error' : 'good',
			h('p', {}, h('strong', {}, strong), ' ', rest),
			result.problems.length > 0 && list(result.problems),
		),
		result.notes.length > 0 &&
			h(
				'details',
				{},
				h('summary', {}, `${plural(result.notes.length, 'note')} from the kiosk`),
				list(result.notes),
			),
		result.more > 0 && h('p', { class: 'help' }, `${plural(result.more, 'more line')} did not fit here.`),
	];
}
