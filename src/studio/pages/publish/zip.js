// The exhibit as a zip file: for a backup, or for a kiosk that is somewhere else.

import { url } from '../api.js';
import { h } from '../dom.js';
import { allSaved, outline } from '../store.js';
import { button } from '../widgets.js';

async function download() {
	await allSaved();
	h('a', { href: url('/api/zip', { name: outline.value.exhibit.title }), download: true }).click();
}

/** @param {string} title @param {...string} steps */
function route(title, ...steps) {
	return h(
		'div',
		{ class: 'stack' },
		h('h3', {}, title),
		h(
			'ol',
			{ class: 'steps' },
			steps.map(step => h('li', {}, step)),
		),
	);
}

/** @param {boolean} isTheWay Whether there is no other way to publish. */
export function zipButton(isTheWay) {
	return button('Download as a zip', download, {
		icon: 'download',
		kind: isTheWay ? 'primary' : undefined,
	});
}

export function drawRoutes() {
	return h(
		'div',
		{ class: 'routes' },
		route(
			'On a USB stick',
			'Take a stick that has the kiosk’s vitrine-key.txt, and delete any older exhibit from it.',
			'Copy the zip file onto it. There is no need to unzip it.',
			'Plug it into the kiosk. Its screen says when it has finished.',
		),
		route(
			'On the kiosk’s card',
			'Switch the kiosk off, and put its card in this computer.',
			'Empty the card’s folder “exhibit”, and copy the zip file there.',
			'Put the card back, and switch on.',
		),
	);
}

export function drawBackup() {
	return [
		h(
			'div',
			{ class: 'grow' },
			h('h2', {}, 'Keep a copy'),
			h(
				'p',
				{ class: 'muted' },
				'All that is in the editor, in one file: for a backup, or for another kiosk’s stick or card.',
			),
		),
		zipButton(false),
	];
}
