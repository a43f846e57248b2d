// The whole window takes dropped files.

import { h } from '../dom.js';
import { icon } from '../icons.js';
import { attempt } from '../widgets.js';
import { addFiles } from './arrival.js';
import { dropped } from './picking.js';

export function takeDrops() {
	const veil = h(
		'div',
		{ class: 'drop-veil dark', hidden: true },
		h(
			'div',
			{},
			icon('upload'),
			h('h2', {}, 'Drop to add'),
			h('p', {}, 'You choose next what they become.'),
		),
	);
	let depth = 0;
	// A picture that is dragged within the page carries a file too.
	let isOurs = false;
	const isFree = () => !document.querySelector('dialog[open]');
	/** @param {'dragenter' | 'dragover' | 'dragleave' | 'drop'} type @param {(transfer: DataTransfer) => void} handle */
	const onFiles = (type, handle) =>
		addEventListener(type, event => {
			if (isOurs || !event.dataTransfer?.types.includes('Files')) return;
			// Otherwise the browser would leave the studio, to show the file.
			event.preventDefault();
			handle(event.dataTransfer);
			veil.hidden = depth <= 0 || !isFree();
		});
	addEventListener('dragstart', event => (isOurs = !event.defaultPrevented));
	addEventListener('dragend', () => (isOurs = false));
	onFiles('dragenter', () => (depth = Math.max(depth, 0) + 1));
	onFiles('dragleave', () => depth--);
	onFiles('dragover', transfer => (transfer.dropEffect = isFree() ? 'copy' : 'none'));
	onFiles('drop', transfer => {
		depth = 0;
		if (isFree()) attempt(async () => addFiles(await dropped(transfer)));
	});
	document.body.append(veil);
}
