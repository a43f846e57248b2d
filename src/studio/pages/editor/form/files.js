// Keys that name a file: the curator picks one of the exhibit's, or uploads another.

import { get } from '../../api.js';
import { fill, h } from '../../dom.js';
import { slots } from '../../slots.js';
import { button, iconButton, openDialog } from '../../widgets.js';
import { thumbnail } from '../thumbnail.js';
import { matches } from '../words.js';

/** @import { Files } from '../../draft' */
/** @import { FileKind } from '../../slots.js' */
/** @import { Form } from './binding.js' */

const AT_A_TIME = 48;

/** @type {Record<FileKind, {icon: string, several: string}>} */
const KINDS = {
	picture: { icon: 'picture', several: 'pictures' },
	sound: { icon: 'sound', several: 'recordings' },
	film: { icon: 'film', several: 'films' },
	subtitles: { icon: 'labels', several: 'subtitle files' },
	font: { icon: 'font', several: 'fonts' },
};

/** @param {string} kind @returns {kind is FileKind} */
export function isFileKind(kind) {
	return kind in KINDS;
}

/** @param {string} path */
const nameOf = path => path.slice(path.lastIndexOf('/') + 1);

/** @param {string | undefined} path @param {FileKind} kind */
const fileThumbnail = (path, kind) =>
	thumbnail(kind === 'picture' || kind === 'film' ? path : undefined, KINDS[kind].icon);

/** A grid that starts short, since a folder may hold thousands. @template T @param {T[]} items @param {(item: T) => HTMLElement} tile */
export function tileGrid(items, tile) {
	const grid = h('div', { class: 'tiles' });
	const extend = () => {
		const added = items.slice(grid.children.length, grid.children.length + AT_A_TIME).map(tile);
		grid.append(...added);
		more.hidden = grid.children.length >= items.length;
		return added;
	};
	const more = button('Show more', () => extend()[0].focus());
	extend();
	return h('div', { class: 'stack' }, grid, h('div', {}, more));
}

/** Resolves to a path, or to null if none was chosen. @param {FileKind} kind @param {string} purpose @returns {Promise<string | null>} */
export async function chooseFile(kind, purpose) {
	/** @type {Files} */
	const { files } = await get('/api/files');
	const suitable = files.filter(file => file.type === kind).sort((a, b) => Number(a.used) - Number(b.used));
	const results = h('div');
	const search = h('input', {
		type: 'search',
		class: 'grow',
		placeholder: 'Search',
		'aria-label': 'Search the files',
	});
	const upload = button(
		'Upload…',
		async () => {
			const path = await slots.uploadFile?.(kind);
			if (path) dialog.close(path);
		},
		{ icon: 'upload', kind: 'primary' },
	);
	const tile = (/** @type {Files['files'][number]} */ { path, used }) =>
		h(
			'button',
			{ type: 'button', class: 'tile', title: path, onclick: () => dialog.close(path) },
			fileThumbnail(path, kind),
			h('span', { class: 'clipped' }, nameOf(path)),
			h(
				'span',
				{ class: 'clipped help' },
				used ? path.slice(0, Math.max(0, path.lastIndexOf('/'))) : 'Not used yet',
			),
		);
	const list = () => {
		const found = suitable.filter(file => matches(file.path, search.value));
		const none = suitable.length
			? 'No file has that name.'
			: `The exhibit has no ${KINDS[kind].several} yet.`;
		fill(results, found.length ? tileGrid(found, tile) : h('p', { class: 'help nothing' }, none));
	};
	search.addEventListener('input', list);
	list();
	const dialog = openDialog({
		title: `Choose a file: ${purpose}`,
		body: [h('div', { class: 'row' }, search, upload), results],
		wide: true,
	});
	return new Promise(resolve =>
		dialog.addEventListener('close', () => resolve(dialog.returnValue || null)),
	);
}

/** @param {Form} form @param {string} key @param {string} language @param {FileKind} kind @param {string} label */
export function fileChip(form, key, language, kind, label) {
	const binding = form.bind(key, language);
	const chooser = button(
		'',
		async () => (binding.value = (await chooseFile(kind, label)) ?? binding.value),
	);
	const clear = iconButton('close', `Remove ${label}`, () => {
		binding.value = '';
		chooser.focus();
	});
	let shown = '';
	const update = () => {
		const { value } = binding;
		const path = value && form.section.value.files[key]?.[language];
		if (shown === (shown = JSON.stringify([value, path]))) return;
		const words = value ? nameOf(value) : 'Choose…';
		chooser.ariaLabel = `${label}: ${words}`;
		chooser.title = value;
		chooser.classList.toggle('empty', !value);
		fill(chooser, fileThumbnail(path, kind), h('span', { class: 'clipped' }, words));
		clear.hidden = !value;
	};
	binding.watch(update);
	form.section.watch(update, form.lifetime);
	return h('div', { class: 'file-chip' }, chooser, clear);
}
