// Ticks several of what a gallery, a menu or a quiz holds, to move or delete them in one step.

import { h, plural } from '../dom.js';
import { offerUndo } from '../frame/history.js';
import { change, nodeAt } from '../store.js';
import { button, openDialog } from '../widgets.js';
import { canChange, homeOption, optionList, otherHomes, prompt } from './actions.js';
import { thumbnailOf } from './thumbnail.js';
import { matches } from './words.js';

/** @import { OutlineNode } from '../draft' */

/** No section has a bracket in its name. */
const [START, END] = ['[start]', '[end]'];

/** @param {OutlineNode[]} nodes */
const describe = nodes =>
	`“${nodes[0].title || nodes[0].name}”${nodes.length > 1 ? ` and ${plural(nodes.length - 1, 'other')}` : ''}`;

/** @param {OutlineNode[]} nodes @param {OutlineNode} parent @param {(done: import('../draft').Done) => void} after */
function askWhere(nodes, parent, after) {
	const places = [
		{ value: START, icon: 'up', name: 'To the start' },
		{ value: END, icon: 'down', name: 'To the end' },
		...otherHomes(nodes).map(homeOption),
	];
	const list = optionList('Where to', places, START);
	const move = () => {
		const place = list.value();
		return change('/api/move', {
			sections: nodes.map(node => node.section),
			parent: place === START || place === END ? undefined : place,
			before: place === START ? nodeAt(parent.section)?.children?.[0].section : null,
		});
	};
	prompt(`Move ${describe(nodes)}`, list.element, 'Move', move, after);
}

/** Shift takes in all that lies between two presses. @param {OutlineNode[]} nodes @param {() => void} onChange */
function tickList(nodes, onChange) {
	let last = 0;
	const entries = nodes.map((node, index) => {
		const box = h('input', { type: 'checkbox' });
		const title = h('span', { class: 'clipped', dir: 'auto' }, node.title || node.name);
		const tile = h('label', { class: 'tile tickable' }, thumbnailOf(node), title, box);
		tile.addEventListener('click', event => {
			// Some browsers do not pass a click with Shift from a label to its box.
			if (event.target !== box) {
				event.preventDefault();
				box.checked = !box.checked;
				box.focus();
			}
			const between = entries.slice(Math.min(last, index), Math.max(last, index) + 1);
			if (event.shiftKey) for (const one of between) one.box.checked ||= !one.tile.hidden;
			last = index;
			onChange();
		});
		return { node, box, tile };
	});
	return entries;
}

/** @param {OutlineNode} parent */
export function selectSeveral(parent) {
	const entries = tickList(parent.children?.filter(canChange) ?? [], () => update());
	const ticked = () => entries.filter(({ box }) => box.checked).map(({ node }) => node);
	const shown = () => entries.filter(({ tile }) => !tile.hidden);
	const finish = (/** @type {string} */ verb, /** @type {import('../draft').Done} */ done) => {
		dialog.close();
		offerUndo(`${verb} ${describe(ticked())}.`, done);
	};
	const search = h('input', {
		type: 'search',
		class: 'grow',
		placeholder: 'Search',
		'aria-label': 'Search',
	});
	const count = h('span', { class: 'help', role: 'status' });
	const tickAll = (/** @type {boolean} */ checked) => {
		for (const { box } of checked ? shown() : entries) box.checked = checked;
		update();
	};
	const remove = async () =>
		finish('Deleted', await change('/api/delete', { sections: ticked().map(node => node.section) }));
	const actions = [
		button('Delete', remove, { icon: 'delete', kind: 'danger' }),
		button('Move…', () => askWhere(ticked(), parent, done => finish('Moved', done)), { kind: 'primary' }),
	];
	const update = () => {
		const { length } = ticked();
		count.textContent = `${length.toLocaleString('en')} of ${entries.length.toLocaleString('en')} selected`;
		for (const action of actions) action.disabled = !length;
	};
	search.addEventListener('input', () => {
		for (const { node, tile } of entries)
			tile.hidden = !matches(`${node.title}\n${node.name}`, search.value);
	});
	update();
	const dialog = openDialog({
		title: `Select in “${parent.title}”`,
		body: [
			h(
				'div',
				{ class: 'row' },
				search,
				button('All', () => tickAll(true)),
				button('None', () => tickAll(false)),
			),
			count,
			h(
				'div',
				{ class: 'tiles' },
				entries.map(({ tile }) => tile),
			),
		],
		actions,
		wide: true,
	});
}

/** @param {OutlineNode} node */
export const holdsSeveral = node => (node.children?.filter(canChange).length ?? 0) > 1;
