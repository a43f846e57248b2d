// How the draft stands with the kiosk, in a heading and a sentence.

import { h, plural } from '../dom.js';
import { icon } from '../icons.js';

/** @typedef {import('./publish.d.ts').Differences} Differences */
/** @typedef {import('./publish.d.ts').Kiosk} Kiosk */
/** @typedef {{icon: string, tone?: string, title: string, text: string, canPublish?: boolean, needsZip?: boolean}} Standing */

/** @param {Kiosk} kiosk @returns {Standing} */
function withoutKiosk({ onKiosk, trouble }) {
	if (onKiosk || trouble)
		return {
			icon: 'offline',
			tone: 'error',
			title: 'The kiosk is not answering',
			text: 'It may be starting, and this page will notice when it has. Your work is saved.',
		};
	return {
		icon: 'screen',
		title: 'There is no kiosk on this computer',
		needsZip: true,
		text: 'Take the exhibit to the kiosk as a zip file, on a USB stick or on its card.',
	};
}

/** @param {import('./publish.d.ts').Status} status @returns {Standing} */
function inPlace({ playsDraft, exhibit }) {
	if (playsDraft)
		return {
			icon: 'screen',
			title: 'The kiosk plays this very folder',
			text: 'It was started with this folder’s name, so there is no separate copy to publish to.',
		};
	return {
		icon: 'screen',
		tone: 'error',
		title: 'The kiosk is set to one folder',
		text: `It always plays ${exhibit.folder}. To publish, have that taken out of kiosk.ini or the kiosk’s command.`,
	};
}

/** @param {Kiosk} kiosk @param {number} mistakes @param {Differences | null} differences @returns {Standing} */
export function standingOf(kiosk, mistakes, differences) {
	if (!kiosk.status) return withoutKiosk(kiosk);
	if (kiosk.status.inPlace) return inPlace(kiosk.status);
	if (differences && !differences.differs)
		return {
			icon: 'check',
			tone: 'good',
			title: 'The kiosk is up to date',
			text: 'It has exactly what you see in the editor.',
		};
	if (mistakes)
		return {
			icon: 'error',
			tone: 'error',
			title: `${plural(mistakes, 'problem')} to mend first`,
			text: 'The kiosk takes only an exhibit that works. Until then, visitors see what they saw before.',
		};
	return {
		icon: 'publish',
		tone: 'ready',
		canPublish: true,
		title: differences ? 'Ready to publish' : 'Comparing with the kiosk…',
		text: `${differences ? 'What is in the editor is not yet on show. ' : ''}The kiosk tries all of it before it switches, and lets a visitor finish their game.`,
	};
}

/** @param {Standing | null} standing */
export function drawStanding(standing) {
	return (
		standing && [
			h('span', { class: `medallion ${standing.tone ?? ''}` }, icon(standing.icon)),
			h('div', {}, h('h2', {}, standing.title), h('p', { class: 'muted' }, standing.text)),
		]
	);
}

/** @param {string} how @param {import('./publish.d.ts').FileList} files */
function fileLines(how, { count, paths }) {
	const names = paths.map(path =>
		path.toLowerCase() === 'exhibit.ini' ? `Words and settings (${path})` : path,
	);
	if (count > paths.length) names.push(`and ${(count - paths.length).toLocaleString('en')} more`);
	return names.map(name =>
		h('li', {}, h('span', { class: 'badge' }, how), h('span', { dir: 'auto' }, name)),
	);
}

/** @param {Differences | null} differences */
export function drawDifferences(differences) {
	if (!differences?.differs) return null;
	const ways = /** @type {const} */ (['changed', 'added', 'removed']).filter(how => differences[how].count);
	return h(
		'details',
		{},
		h('summary', {}, ways.map(how => `${plural(differences[how].count, 'file')} ${how}`).join(', ')),
		h(
			'ul',
			{ class: 'files' },
			ways.flatMap(how => fileLines(how, differences[how])),
		),
	);
}
