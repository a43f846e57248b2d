// The first screen of an exhibit with nothing in it, and the same starting points later.

import { get } from '../api.js';
import { fill, h } from '../dom.js';
import { icon } from '../icons.js';
import { outline, select, selection } from '../store.js';
import { ask, attempt, button, openDialog } from '../widgets.js';
import { chooseFiles, chooseFolder } from './arrival.js';
import { changeFiles, offerUndo, quoted } from './outcome.js';

/** @import { Start, Starts } from './intake' */

/** @type {{from: Start['from'], label: string, note: string, icon: string}[]} */
const POINTS = [
	{
		from: 'playing',
		label: 'Start from what is playing',
		note: 'Edit a copy. Visitors see no change until you publish.',
		icon: 'screen',
	},
	{
		from: 'bundled',
		label: 'Start from the sample',
		note: 'A finished exhibit, with every kind of game, to try out and take apart.',
		icon: 'explore',
	},
	{
		from: 'nothing',
		label: 'Start from nothing',
		note: 'Give it a title, and add pages, quizzes and pictures as you go.',
		icon: 'page',
	},
];

/** @param {Start['from']} from */
async function startFrom(from) {
	const done = await changeFiles('/api/start', { from });
	select('exhibit');
	offerUndo(
		from === 'nothing' ? 'The exhibit is empty.' : `This is now “${outline.value.exhibit.title}”.`,
		done,
	);
}

/** A folder with nothing to play may still hold someone's files. @param {Start['from']} from */
async function startOverStrays(from) {
	const { strayFiles, straySections } = outline.value;
	const strays = [...strayFiles, ...straySections.map(({ section }) => `[${section}]`)];
	const body = h(
		'p',
		{},
		`The folder already has ${quoted(strays)}. That makes way, and Undo brings it back.`,
	);
	if (!strays.length || (await ask({ title: 'Replace what is here?', body, agree: 'Replace' })))
		await startFrom(from);
}

/** @param {(from: Start['from']) => unknown} start */
async function startingPoints(start) {
	/** @type {Starts} */
	const starts = await get('/api/start');
	const card = (/** @type {(typeof POINTS)[number]} */ point) => {
		const element = button('', () => start(point.from));
		element.className = 'starting-point';
		fill(
			element,
			icon(point.icon),
			h('strong', {}, point.label),
			h('span', { class: 'help' }, point.note),
		);
		return element;
	};
	return h(
		'div',
		{ class: 'starting-points' },
		POINTS.filter(({ from }) => from === 'nothing' || starts[from]).map(card),
	);
}

export async function offerFreshStart() {
	const points = await startingPoints(async from => {
		await startFrom(from);
		dialog.close();
	});
	/** @type {HTMLDialogElement} */
	const dialog = openDialog({
		title: 'Start again',
		body: [
			h(
				'p',
				{},
				`This takes the place of “${outline.value.exhibit.title}”, with all its files. Undo brings it back.`,
			),
			points,
		],
		wide: true,
	});
}

/** @param {HTMLElement} host @param {AbortSignal} lifetime @param {() => void} skip */
export function showWelcome(host, lifetime, skip) {
	const isTouch = matchMedia('(pointer: coarse)').matches;
	const others = h('div', { class: 'stack' }, h('h2', {}, 'Or begin another way'));
	const begin = () => {
		selection.value = { section: 'exhibit', key: 'title' };
		skip();
	};
	fill(
		host,
		h(
			'div',
			{ class: 'page welcome' },
			h(
				'div',
				{ class: 'welcome-hero dark' },
				h(
					'div',
					{},
					h('h1', {}, 'What will your visitors discover?'),
					h(
						'p',
						{},
						`${isTouch ? 'Choose' : 'Drop in'} photographs, artwork, films or a whole exhibit. Each becomes a gallery, a scene or a game, and you can play it at once.`,
					),
					h(
						'div',
						{ class: 'row' },
						button('Choose files…', () => chooseFiles(), { kind: 'primary', icon: 'upload' }),
						button('Choose a folder…', chooseFolder, { icon: 'folder' }),
					),
					h('p', { class: 'help' }, 'JPEG, PNG, TIFF, HEIC, Photoshop, MP4, MP3, zip and more.'),
				),
				h('img', { src: '/login/dome.svg', alt: '', draggable: 'false' }),
			),
			others,
		),
	);
	attempt(async () => {
		const points = await startingPoints(from => (from === 'nothing' ? begin() : startOverStrays(from)));
		if (!lifetime.aborted) others.append(points);
	});
}
