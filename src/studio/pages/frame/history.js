// Undo and redo, which reach back past deletions and past a restart.

import { ApiError, get } from '../api.js';
import { h } from '../dom.js';
import { keyLabel, kindName } from '../editor/words.js';
import { change, nodeAt, selectAfterwards, state } from '../store.js';
import { announce, ask, attempt, button, iconButton, openDialog, toast } from '../widgets.js';

/** @import { History } from '../draft' */
/** @typedef {'undo' | 'redo'} Direction */

const VERBS = { undo: 'Undo', redo: 'Redo' };

/** The server knows keys and kinds only by their names in exhibit.ini. @param {import('../draft').Step | null} step */
function labelOf(step) {
	return (step?.label ?? '')
		.replace(/^Edit the (\S+) of /, (_, key) => `Edit “${keyLabel(key)}” of `)
		.replace(/(?<=^Change “.*” to )\w+$/, kind => `“${kindName(kind)}”`);
}

/** @param {Direction} direction @param {ApiError} refusal @param {number | undefined} step */
async function offerToSkip(direction, refusal, step) {
	const body = [
		h('p', {}, refusal.message),
		h('p', {}, 'You can leave this step as it is, and carry on with the others.'),
	];
	if (await ask({ title: `Cannot ${direction} this step`, body, agree: 'Skip this step' }))
		await change(`/api/${direction}`, { step, skip: true });
}

/** Without `step`, it takes whichever is next once what has been typed is saved. @param {Direction} direction @param {number} [step] */
export async function turn(direction, step) {
	const show = selectAfterwards();
	let label = '';
	try {
		const { section } = await change(`/api/${direction}`, () => {
			label = labelOf(state.value[direction]);
			return { step: (step ??= state.value[direction]?.id) };
		});
		if (section && nodeAt(section)) show(section);
		announce(`${VERBS[direction]}: ${label}`);
	} catch (error) {
		if (!(error instanceof ApiError && error.body?.blocked)) throw error;
		await offerToSkip(direction, error, step);
	}
}

/** A text field keeps its own undo, which is saved like any typing. @param {KeyboardEvent} event */
function onKey(event) {
	const letter = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : '';
	const own = 'dialog, textarea, input:not([type=radio], [type=checkbox], [type=color])';
	if (!['z', 'y'].includes(letter) || (event.target instanceof Element && event.target.closest(own)))
		return;
	const direction = letter === 'y' || event.shiftKey ? 'redo' : 'undo';
	event.preventDefault();
	if (state.value[direction]) attempt(() => turn(direction));
}

export function historyButtons() {
	document.addEventListener('keydown', onKey);
	return /** @type {const} */ (['undo', 'redo']).map(direction => {
		const verb = VERBS[direction];
		const element = iconButton(direction, verb, () => state.value[direction] && turn(direction));
		// Not `disabled`, which would drop the focus at the last step.
		state.watch(({ [direction]: step }) => {
			element.ariaDisabled = String(!step);
			element.title = step ? `${verb}: ${labelOf(step)}` : `Nothing to ${direction}`;
		});
		return element;
	});
}

export async function offerToClearHistory() {
	/** @type {History} */
	const { keptBytes } = await get('/api/history');
	const body = `This frees ${Math.ceil(keptBytes / 1e6)} MB. Deleted files are then gone for good, and nothing done so far can be undone.`;
	if (await ask({ title: 'Clear the history?', body, agree: 'Clear it', danger: true }))
		await change('/api/history/forget');
}

export async function showHistory() {
	/** @type {History} */
	const { steps, done } = await get('/api/history');
	const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
	const rows = steps.map((step, i) =>
		h(
			'tr',
			{ class: i >= done && 'muted' },
			h('td', {}, labelOf(step), i >= done && ' (undone)'),
			h('td', {}, when.format(step.time * 1000)),
		),
	);
	const clear = button('Clear the history…', () => {
		dialog.close();
		return offerToClearHistory();
	});
	const dialog = openDialog({
		title: 'History',
		body: steps.length
			? h(
					'table',
					{ class: 'table', tabindex: 0 },
					h('thead', {}, h('tr', {}, h('th', {}, 'Change'), h('th', {}, 'When'))),
					h('tbody', {}, rows.reverse()),
				)
			: h('p', {}, 'Nothing has been changed yet.'),
		actions: steps.length ? [clear] : [],
	});
}

/** Says what a change has done. @param {string} message @param {import('../draft').Done} done */
export function offerUndo(message, { state: { undo } }) {
	toast(message, { action: { label: 'Undo', run: () => turn('undo', undo?.id) } });
}
