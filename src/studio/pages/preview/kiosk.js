// The one kiosk that the page plays, and how it follows the curator through the editor.

import { post } from '../api.js';
import { Observable } from '../observable.js';
import { focusedField, language, outline, select, selection } from '../store.js';
import { Connection } from './connection.js';
import { Picture } from './picture.js';
import { remembered } from '../remembered.js';
import { screen, screenOrder } from './screens.js';
import { Speaker } from './speaker.js';

/** @import { Region, StateReport } from './preview' */

export const picture = new Picture();
export const shown = new Observable(/** @type {StateReport | undefined} */ (undefined));
export const muted = remembered('muted', false, value => typeof value === 'boolean');

const speaker = new Speaker();
let viewWidth = 0;

/** Since the editor last steered it. Only then is a change its own, and not a late echo. */
let isPlayed = false;

/** What the kiosk was last sent to, or has since been played to. @type {{section: string, key?: string}} */
let place = { section: 'exhibit' };

/** What was clicked is on the screen already, so opening its form must not move the kiosk. @type {Region | undefined} */
let clicked;

/** @param {{section: string, key?: string}} place */
function showOrder({ section, key }) {
	return ['show', ...(key ? [section, key] : [section]).map(encodeURIComponent)].join(' ');
}

function languageOrder() {
	return `language ${encodeURIComponent(language.value || outline.value.languages[0])}`;
}

function soundOrder() {
	return `sound ${speaker.isAwake && !muted.value ? 'on' : 'off'}`;
}

/** @param {StateReport} state */
function takeState(state) {
	const before = shown.value;
	const { section } = state.regions[state.regions.length - 1];
	shown.value = state;
	if (!before || !isPlayed) return;
	if (state.language !== before.language) language.value = state.language;
	if (section !== before.regions.at(-1)?.section) place = { section };
}

export const connection = new Connection({
	greeting() {
		shown.value = undefined;
		return [
			screenOrder(screen.value),
			`view ${viewWidth}`,
			languageOrder(),
			soundOrder(),
			showOrder(place),
		];
	},
	frame: message => picture.takeFrame(message),
	sound: samples => speaker.play(samples),
	report(report) {
		if (report.type === 'state') takeState(report);
	},
});

/** @param {number} width In the device's own pixels. */
export function setViewWidth(width) {
	viewWidth = Math.round(width);
	picture.setViewWidth(viewWidth);
	connection.send(`view ${viewWidth}`, 'view');
}

/** For a click or a key in the pane. Until the first, the preview is silent. */
export function notePlay() {
	const wasAwake = speaker.isAwake;
	isPlayed = true;
	speaker.wake();
	if (!wasAwake) connection.send(soundOrder(), 'sound');
}

/** @param {{section: string, key?: string}} wanted */
export function show({ section, key }) {
	place = { section, key };
	isPlayed = false;
	connection.send(showOrder(place), 'show');
}

/** @param {{section: string, key?: string}} wanted */
function follow(wanted) {
	if (clicked?.section === wanted.section && clicked.key === wanted.key) return;
	clicked = undefined;
	if (wanted.section) show(wanted);
}

/** Opens the form of something on the screen. @param {Region} region @param {string} [inLanguage] */
export function edit(region, inLanguage = shown.value?.language) {
	clicked = region;
	select(region.section, { key: region.key, language: inLanguage });
}

export function followEditor() {
	focusedField.watch(follow);
	selection.watch(follow);
	language.watch(code => {
		if (isPlayed && code === shown.value?.language) return;
		isPlayed = false;
		connection.send(languageOrder(), 'language');
	});
	muted.watch(() => connection.send(soundOrder(), 'sound'));
	screen.watch(chosen => {
		connection.forgetFailure();
		connection.send(screenOrder(chosen), 'screen');
	});
}

/** The findings are for the screen that is previewed. One that misses a change only keeps the last. */
export function checkForScreen() {
	screen.watch(chosen => post('/api/findings/screen', chosen).catch(() => {}));
}
