// The pane beside the form: the kiosk's picture and its controls.

import { whileVisible } from '../api.js';
import { fill, h, setAttributes } from '../dom.js';
import { languageName } from '../editor/words.js';
import { icon } from '../icons.js';
import { Observable } from '../observable.js';
import { language, nodeAt, outline } from '../store.js';
import { button, iconButton, notice, segmented } from '../widgets.js';
import { closeUp } from './close_up.js';
import { listenToVisitor } from './fingers.js';
import { connection, muted, picture, setViewWidth, show, shown, notePlay } from './kiosk.js';
import { findingMarks, pointerOutline } from './overlay.js';
import { chooseScreen, describeScreen, screen, turnScreen } from './screens.js';

const HINTS = {
	play: 'Touch it as a visitor would. Pinch or scroll to zoom.',
	edit: 'Click any words, card or thing to open its form.',
};

const mode = new Observable(/** @type {keyof HINTS} */ ('play'));
const enlarged = new Observable(false);

/** Plays the kiosk afresh, while the pane shows. */
let restart = () => {};

function languageChooser() {
	const chooser = h('select', {
		'aria-label': 'The preview’s language',
		onchange: () => (language.value = chooser.value),
	});
	let listed = '';
	const update = () => {
		const { languages } = outline.value;
		if (listed !== languages.join())
			fill(
				chooser,
				languages.map(code => h('option', { value: code }, languageName(code))),
			);
		listed = languages.join();
		chooser.hidden = languages.length < 2;
		chooser.value = languages.includes(language.value) ? language.value : languages[0];
	};
	outline.watch(update);
	language.watch(update);
	return chooser;
}

/** @param {Observable<boolean>} state @param {[string, string]} icons @param {[string, string]} labels Each for off, then on. */
function toggle(state, icons, labels) {
	const element = iconButton(icons[0], labels[0], () => (state.value = !state.value));
	state.watch(isOn => {
		fill(element, icon(icons[Number(isOn)]));
		element.ariaLabel = element.title = labels[Number(isOn)];
	});
	return element;
}

function topBar() {
	const modes = [
		{ value: 'play', label: 'Play' },
		{ value: 'edit', label: 'Click to edit' },
	];
	return h(
		'div',
		{ class: 'preview-bar' },
		segmented(
			'What a click does',
			modes,
			mode.value,
			value => (mode.value = value === 'edit' ? 'edit' : 'play'),
		),
		h('span', { class: 'grow' }),
		languageChooser(),
		toggle(muted, ['sound', 'mute'], ['Mute the preview', 'Turn the preview’s sound on']),
		toggle(enlarged, ['enlarge', 'close'], ['Enlarge the preview', 'Back to the editor']),
	);
}

function footBar() {
	const size = button('Screen', chooseScreen, { icon: 'screen', kind: 'quiet' });
	/** @param {string} key */
	const press = key => () => connection.send(`press ${key}`);
	screen.watch(chosen => {
		fill(size, icon('screen'), h('span', { class: 'preview-size' }, describeScreen(chosen)));
		size.ariaLabel = size.title = `Screen: ${describeScreen(chosen)}`;
	});
	return h(
		'div',
		{ class: 'preview-bar' },
		size,
		iconButton('turn', 'Turn the screen: portrait or landscape', turnScreen),
		h('span', { class: 'grow' }),
		iconButton('home', 'Show the menu', () => show({ section: 'exhibit' })),
		iconButton('attract', 'Show what plays while nobody is there', () =>
			show({ section: 'exhibit', key: 'attract' }),
		),
		h(
			'div',
			{ class: 'preview-keys', role: 'group', 'aria-label': 'The kiosk’s three keys' },
			iconButton('left', 'Previous key', press('previous')),
			iconButton('check', 'Select key', press('select')),
			iconButton('right', 'Next key', press('next')),
		),
	);
}

/** Covers the picture whenever that is not live. */
function veil() {
	const element = h('div', { class: 'preview-veil', role: 'status' });
	const update = () => {
		const status = connection.status.value;
		const isEmpty = status.is === 'playing' && shown.value?.empty;
		element.hidden = status.is === 'playing' && !isEmpty;
		element.dataset.status = isEmpty ? 'empty' : status.is;
		if (isEmpty) fill(element, h('p', {}, 'Nothing can play yet. It will show here as soon as it can.'));
		else if ('reason' in status)
			fill(
				element,
				h('p', {}, status.reason),
				button(status.is === 'failed' ? 'Try again' : 'Play it here', () => restart()),
			);
		else fill(element, h('p', {}, 'Starting the kiosk…'));
	};
	connection.status.watch(update);
	shown.watch(() => connection.status.value.is === 'playing' && update());
	return element;
}

function caption() {
	const element = h('div', { class: 'preview-caption', role: 'status' });
	let said = '';
	const update = () => {
		const missing = !shown.value?.empty && nodeAt(shown.value?.missing ?? '');
		const words = missing ? `“${missing.title}” cannot play yet. The checks say why.` : HINTS[mode.value];
		if (words !== said)
			fill(element, missing ? notice('advice', words) : h('p', { class: 'help' }, words));
		said = words;
	};
	shown.watch(update);
	mode.watch(update);
	outline.watch(update);
	return element;
}

function build() {
	const shrink = () => (enlarged.value = false);
	const { pins, list } = findingMarks(shrink);
	const glass = h(
		'div',
		{ class: 'preview-glass' },
		picture.canvas,
		pointerOutline(() => mode.value === 'edit', shrink),
		pins,
		veil(),
	);
	const pane = h(
		'div',
		{
			class: 'preview dark',
			onpointerup: notePlay,
			onkeydown: event => (event.key === 'Escape' ? shrink() : event.key !== 'Tab' && notePlay()),
		},
		topBar(),
		h('div', { class: 'preview-room' }, list, glass, closeUp()),
		footBar(),
		caption(),
	);
	// Enlarged, it would hide whatever has the focus.
	document.addEventListener('focusin', ({ target }) => {
		if (target instanceof Element && !target.closest('.preview, dialog')) shrink();
	});
	setAttributes(picture.canvas, {
		tabindex: 0,
		role: 'application',
		'aria-label': 'The kiosk. Arrow keys move, Enter selects, and Backspace goes back.',
	});
	listenToVisitor(picture, connection, () => mode.value === 'play');
	picture.size.watch(({ width, height }) => pane.style.setProperty('--shape', String(width / height)));
	mode.watch(value => (pane.dataset.mode = value));
	enlarged.watch(value => pane.classList.toggle('enlarged', value));
	new ResizeObserver(() => glass.clientWidth && setViewWidth(glass.clientWidth * devicePixelRatio)).observe(
		glass,
	);
	return pane;
}

/** @type {HTMLElement | undefined} */
let built;

/** @param {HTMLElement} host @param {AbortSignal} lifetime */
export function showPane(host, lifetime) {
	let playing = new AbortController();
	fill(host, (built ??= build()));
	restart = () => {
		playing.abort();
		playing = new AbortController();
		whileVisible(signal => connection.run(signal), AbortSignal.any([lifetime, playing.signal]));
	};
	restart();
}
