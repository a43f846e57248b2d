// The exhibit that plays, and the way back to the one before it.

import { fill, h } from '../dom.js';
import { ask, button } from '../widgets.js';

/** @typedef {import('./publish.d.ts').ExhibitNote} ExhibitNote */

const WHEN = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

/** @param {ExhibitNote | undefined} exhibit */
function drawExhibit(exhibit) {
	return (
		exhibit &&
		[
			h('strong', { dir: 'auto' }, exhibit.title),
			exhibit.installed &&
				h('span', { class: 'help' }, `Published ${WHEN.format(exhibit.installed * 1000)}`),
		].filter(part => part instanceof Node)
	);
}

/** @param {(previous: string) => Promise<unknown>} goBack */
export function createHistory(goBack) {
	/** @type {import('./publish.d.ts').Status['previous']} */
	let previous = null;
	let title = '';
	const playing = h('div', { class: 'exhibit-note' });
	const other = h('div', { class: 'exhibit-note grow' });
	const heading = h('h3', { class: 'help' });
	const label = () => (previous?.isForward ? 'Go forward again' : 'Go back');
	const turn = button(
		'Go back',
		async () => {
			const folder = previous?.folder;
			const body = h(
				'p',
				{},
				`Visitors will see “${title}”. Your work in the editor stays as it is, and you can switch again.`,
			);
			if (folder && (await ask({ title: `${label()}?`, body, agree: label() }))) await goBack(folder);
		},
		{ icon: 'undo' },
	);
	const way = h('div', { class: 'stack way-back' }, heading, h('div', { class: 'row' }, other, turn));

	/** @param {import('./publish.d.ts').Status | null} status @param {import('./publish.d.ts').Exhibits} exhibits @param {boolean} isBusy */
	const update = (status, exhibits, isBusy) => {
		previous = status?.previous ?? null;
		title = exhibits.previous?.title ?? '';
		way.hidden = !previous || !exhibits.previous;
		heading.textContent = previous?.isForward
			? 'The exhibit that you went back from'
			: 'The exhibit before it';
		turn.querySelector('span')?.replaceChildren(label());
		turn.classList.toggle('forward', Boolean(previous?.isForward));
		turn.ariaDisabled = String(isBusy);
		fill(
			playing,
			status?.waiting && h('span', { class: 'help' }, 'Next, once this game is over'),
			drawExhibit(exhibits.playing),
		);
		fill(other, drawExhibit(exhibits.previous));
	};
	return { parts: [playing, way], update };
}
