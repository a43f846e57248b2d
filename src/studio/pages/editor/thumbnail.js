// Small pictures, fetched once they are in view and only a few at a time. The first of a large scan
// takes a Pi seconds, and saving must not have to wait for one of the browser's six connections.

import { h } from '../dom.js';
import { icon } from '../icons.js';
import { slots } from '../slots.js';
import { kindNamed } from '../store.js';
import { typeIcon } from './words.js';

/** One size serves everywhere, so that the server makes, and the browser fetches, each only once. */
const PIXELS = 256;
const AT_A_TIME = 2;

/** @type {Set<HTMLElement>} */
const waiting = new Set();
let loading = 0;

const observer = new IntersectionObserver(entries => {
	for (const { target, isIntersecting } of entries) {
		waiting[isIntersecting ? 'add' : 'delete'](/** @type {HTMLElement} */ (target));
		if (!target.isConnected) observer.unobserve(target);
	}
	loadNext();
});

/** @param {HTMLElement} frame */
async function load(frame) {
	const image = h('img', { alt: '', draggable: 'false', src: frame.dataset.source });
	const arrived = await new Promise(resolve => {
		image.addEventListener('load', () => resolve(true));
		image.addEventListener('error', () => resolve(false));
	});
	if (arrived) frame.replaceChildren(image);
}

function loadNext() {
	for (const frame of waiting) {
		if (loading >= AT_A_TIME) return;
		waiting.delete(frame);
		observer.unobserve(frame);
		if (!frame.isConnected) continue;
		loading++;
		load(frame).finally(() => {
			loading--;
			loadNext();
		});
	}
}

/**
 * The icon stands in while there is no picture. `address` is for one that is not in the exhibit.
 * @param {string | undefined} path @param {string} iconName @param {string} [address]
 */
export function thumbnail(path, iconName, address) {
	const source = address ?? (path && slots.thumbnailUrl?.(path, PIXELS));
	const frame = h('span', { class: 'thumbnail', 'data-source': source }, icon(iconName));
	if (source) observer.observe(frame);
	return frame;
}

/**
 * A scene is shown whole, and not by its first layer. A sub-menu borrows from what it holds.
 * @param {import('../draft').OutlineNode} node @returns {string | undefined}
 */
export function pictureOf({ type, kind, path, picture, children }) {
	if (type === 'menu' && !picture) return children?.map(pictureOf).find(Boolean);
	const isScene = type === 'activity' && !kindNamed(kind)?.isCollection && picture?.startsWith(`${path}/`);
	return isScene ? path : picture;
}

/** @param {import('../draft').OutlineNode} node */
export function thumbnailOf(node) {
	return thumbnail(pictureOf(node), typeIcon(node));
}
