// Putting markers and drawing outlines on a photograph, for a key or a new place; and picking a new
// region from a colour map.

import { ApiError, get, url } from '../api.js';
import { fill, h } from '../dom.js';
import { longColour } from '../editor/form/controls.js';
import { group } from '../editor/form/field.js';
import { allSaved, change, keysOf, kindNamed, nodeAt, parentOf, select, setValues } from '../store.js';
import { attempt, button, labelled, openDialog } from '../widgets.js';
import { Board } from './board.js';
import { colourAt, looksSame } from './colours.js';
import { parsePoints, printPoints } from './points.js';

/** @import { OutlineNode, Section } from '../draft' */

/** Each costs a call, and more would only hide the picture. */
const MOST_OTHERS = 60;

const MARKER = {
	key: 'at',
	least: 1,
	most: 1,
	icon: 'marker',
	adding: 'Add a marker',
	help: 'Click where it should stand, or drag it. The arrow keys move it, and further with Shift.',
	tooFew: 'Click the picture to put the marker there.',
};
const OUTLINE = {
	key: 'outline',
	least: 3,
	most: 1000,
	icon: 'outline',
	adding: 'Draw an outline',
	help: 'Click round its edge, a corner at a time. Drag a corner or the whole shape. The arrow keys move a corner, and Delete removes it.',
	tooFew: 'An outline needs at least three corners.',
};
const REGION = {
	...MARKER,
	key: 'colour',
	icon: 'outline',
	adding: 'Add a region of a colour map',
	help: 'Click well inside the region. All that has its colour belongs to it. The arrow keys move the marker.',
	tooFew: 'Click the region’s colour in the map.',
};

/** In pixels. */
const MAP_SIDE = 1024;

/** @typedef {typeof MARKER} Tool */

/** @param {string} section */
function backdropOf(section) {
	return url('/api/preview/backdrop', { section });
}

/** @param {string} address @param {AbortSignal} signal */
async function loadPicture(address, signal) {
	const response = await fetch(address, { signal });
	if (!response.ok) throw new ApiError(response.status, (await response.json()).error);
	const image = h('img', { alt: '', draggable: 'false', src: URL.createObjectURL(await response.blob()) });
	await image.decode().finally(() => URL.revokeObjectURL(image.src));
	return image;
}

/** @param {Section} section @param {string} key */
function valueOf(section, key) {
	return section.values[key]?.[''] ?? '';
}

/** In a gallery of one, they lie within its picture. @param {OutlineNode | undefined} node @returns {OutlineNode[]} */
function placesOn(node) {
	return (node?.children ?? []).flatMap(child => (child.type === 'place' ? child : placesOn(child)));
}

/** @param {Board} board @param {OutlineNode[]} places @param {AbortSignal} signal */
async function addOthers(board, places, signal) {
	for (const place of places.slice(0, MOST_OTHERS)) {
		const section = await get('/api/section', { name: place.section }, signal);
		board.addOther(
			place.title,
			parsePoints(valueOf(section, 'at')),
			parsePoints(valueOf(section, 'outline')),
		);
	}
}

/** @param {Board} board @param {Tool} tool */
function boardTools(board, tool) {
	const zoom = h('input', { type: 'range', min: 1, max: 6, step: 0.25, value: 1 });
	zoom.addEventListener('input', () => board.setZoom(zoom.valueAsNumber));
	return h(
		'div',
		{ class: 'row' },
		button(tool.most === 1 ? 'Place by keyboard' : 'Add a corner', () => board.add(), { icon: 'add' }),
		tool === OUTLINE && button('Remove a corner', () => board.removeCorner(), { kind: 'quiet' }),
		button('Clear', () => board.clear(), { kind: 'quiet' }),
		h('label', { class: 'board-zoom' }, 'Zoom', zoom),
	);
}

/**
 * @param {object} options
 * @param {string} options.title
 * @param {Tool} options.tool
 * @param {string} options.picture The address of what it is drawn on.
 * @param {string} options.value
 * @param {OutlineNode[]} options.others
 * @param {HTMLElement} [options.fields]
 * @param {(board: Board, image: HTMLImageElement) => void} [options.follow] After each change.
 * @param {boolean} options.mayBeEmpty
 * @param {string} options.agree
 * @param {(value: string) => Promise<void | (() => void)>} options.save What it gives runs once the dialog has closed.
 */
function openBoard({ title, tool, picture, value, others, fields, follow, mayBeEmpty, agree, save }) {
	const open = new AbortController();
	const host = h(
		'div',
		{ class: 'stack' },
		h('div', { class: 'board', role: 'status' }, 'Fetching the picture…'),
	);
	/** @type {Board | undefined} */
	let board;
	const finish = async () => {
		if (!board) return;
		const count = board.points.length;
		if (count < tool.least && (count > 0 || !mayBeEmpty)) throw new Error(tool.tooFew);
		const after = await save(printPoints(board.points));
		dialog.close();
		after?.();
	};
	const dialog = openDialog({
		title,
		wide: true,
		submits: true,
		body: [fields, h('p', { class: 'help' }, tool.help), host],
		actions: [button('Cancel', () => dialog.close()), button(agree, finish, { kind: 'primary' })],
	});
	dialog.classList.add('board-dialog');
	dialog.addEventListener('close', () => open.abort());
	attempt(async () => {
		const image = await loadPicture(picture, open.signal).finally(() => fill(host));
		const made = (board = new Board(image, parsePoints(value), tool.most));
		board.onchange = () => follow?.(made, image);
		fill(host, board.element, boardTools(board, tool));
		await addOthers(board, others, open.signal);
	});
}

/** @param {string} name @param {string} key */
export async function drawPoints(name, key) {
	await allSaved();
	/** @type {Section} */
	const section = await get('/api/section', { name });
	const tool = keysOf(section).find(one => one.name === key)?.high === 1 ? MARKER : OUTLINE;
	const was = valueOf(section, key);
	openBoard({
		title: `${tool === MARKER ? 'The marker' : 'The outline'} of “${section.node.title}”`,
		tool,
		picture: backdropOf(name),
		value: was,
		others: placesOn(parentOf(name)).filter(node => node.section !== name),
		// A place with neither key would be nowhere.
		mayBeEmpty: section.node.type !== 'place' || valueOf(section, key === 'at' ? 'outline' : 'at') !== '',
		agree: 'Save',
		save: value => setValues([{ section: name, key, value, was }]),
	});
}

/** @param {string} parent @param {string} title @param {Tool} tool @param {string} value */
async function savePlace(parent, title, tool, value) {
	const values = { ...(title.trim() && { title }), [tool.key]: value };
	const { section } = await change('/api/add', { type: 'place', parent, values });
	return () => section && select(section, { key: values.title ? 'text' : 'title' });
}

/** @param {string} parent @param {Tool} tool */
function addPlace(parent, tool) {
	const title = h('input', { type: 'text', dir: 'auto', autocomplete: 'off' });
	openBoard({
		title: tool.adding,
		tool,
		picture: backdropOf(parent),
		value: '',
		others: placesOn(nodeAt(parent)),
		fields: labelled('What is there?', title),
		mayBeEmpty: false,
		agree: 'Add the place',
		save: value => savePlace(parent, title.value, tool, value),
	});
}

/** @param {string} parent @param {string} colour */
async function refuseTaken(parent, colour) {
	const regions = (nodeAt(parent)?.children ?? []).filter(node => node.type === 'object' && !node.picture);
	for (const region of regions) {
		const taken = longColour(valueOf(await get('/api/section', { name: region.section }), 'colour'));
		if (taken && looksSame(taken, colour)) throw new Error(`“${region.title}” has that colour already.`);
	}
}

/** @param {string} parent */
async function addRegion(parent) {
	await allSaved();
	/** @type {Section} */
	const scene = await get('/api/section', { name: parent });
	const path = scene.files.map?.[''];
	if (!path) {
		select(parent, { key: 'map' });
		throw new Error('First choose the map: a copy of the scene with each region in one flat colour.');
	}
	const title = h('input', { type: 'text', dir: 'auto', autocomplete: 'off' });
	const colour = h('input', { type: 'text', readonly: true });
	openBoard({
		title: REGION.adding,
		tool: REGION,
		picture: url('/api/thumbnail', { path, size: String(MAP_SIDE) }),
		value: '',
		others: [],
		fields: h('div', { class: 'row' }, labelled('What is there?', title), labelled('Its colour', colour)),
		follow: ({ points: [point] }, image) => (colour.value = (point && colourAt(image, point)) ?? ''),
		mayBeEmpty: false,
		agree: 'Add the region',
		async save() {
			if (!colour.value) throw new Error('Nothing is painted there. Click one of the map’s colours.');
			await refuseTaken(parent, colour.value);
			return savePlace(parent, title.value, REGION, colour.value);
		},
	});
}

/** @param {string} section */
export function placeMenu(section) {
	const node = nodeAt(section);
	if (!node?.takesPlaces) return [];
	const takesMap = kindNamed(node.kind)?.keys.some(key => key.name === 'map');
	return [MARKER, OUTLINE, ...(takesMap ? [REGION] : [])].map(tool => ({
		label: `${tool.adding}…`,
		icon: tool.icon,
		run: () => (tool === REGION ? addRegion(section) : addPlace(section, tool)),
	}));
}

/** @param {string} section */
export function placeButtons(section) {
	const items = placeMenu(section);
	if (!items.length) return null;
	return group(
		'Places on the picture',
		h('p', { class: 'help' }, 'Mark a detail, and give it a story of its own.'),
		h(
			'div',
			{ class: 'row' },
			items.map(({ label, icon, run }) => button(label, run, { icon })),
		),
	);
}
