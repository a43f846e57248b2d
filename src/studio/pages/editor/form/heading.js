// The top of a form: where it is in the exhibit, what it is, and what can be done to it.

import { fill, h } from '../../dom.js';
import { icon } from '../../icons.js';
import { addressOf, ancestorsOf, nodeAt, outline, parentOf, select, selection } from '../../store.js';
import { button, iconButton, withMenu } from '../../widgets.js';
import { canChange, changeKind, menuFor, neighbour } from '../actions.js';
import { holdsSeveral, selectSeveral } from '../several.js';
import { pictureOf, thumbnailOf } from '../thumbnail.js';
import { typeIcon, typeName } from '../words.js';

/** @import { OutlineNode } from '../../draft' */

/** @param {1 | -1} step @param {AbortSignal} lifetime */
function stepButton(step, lifetime) {
	const target = () => {
		const node = nodeAt(selection.value.section);
		return node && neighbour(node, step);
	};
	const element = iconButton(step < 0 ? 'left' : 'right', step < 0 ? 'Previous' : 'Next', () =>
		select((target() ?? selection.value).section),
	);
	for (const source of [selection, outline])
		source.watch(() => (element.ariaDisabled = String(!target())), lifetime);
	return element;
}

/** @param {AbortSignal} lifetime */
export function trail(lifetime) {
	const links = h('nav', { class: 'trail grow clipped', 'aria-label': 'You are in' });
	let shown = '';
	const update = () => {
		const ancestors = ancestorsOf(selection.value.section);
		const above = ancestors.length ? ancestors : [outline.value.exhibit];
		if (shown === (shown = JSON.stringify(above.map(node => [node.section, node.title])))) return;
		fill(
			links,
			above.flatMap(node => [
				h(
					'a',
					{ href: addressOf(node), dir: 'auto' },
					node.type === 'exhibit' ? 'Exhibit' : node.title,
				),
				icon('right'),
			]),
		);
	};
	for (const source of [selection, outline]) source.watch(update, lifetime);
	return [links, stepButton(-1, lifetime), stepButton(1, lifetime)];
}

/** @param {OutlineNode} node */
function severalItems(node) {
	const parent = [node, parentOf(node.section)].find(one => one && holdsSeveral(one));
	return parent ? [{ label: 'Select several…', icon: 'check', run: () => selectSeveral(parent) }] : [];
}

/** @param {OutlineNode} node @param {import('../settings-pages.js').SettingsPage | undefined} page @param {AbortSignal} lifetime */
export function heading(node, page, lifetime) {
	const title = h('h1', { tabindex: -1, dir: 'auto' });
	const current = () => nodeAt(node.section) ?? node;
	outline.watch(() => (title.textContent = page?.title ?? (current().title || current().name)), lifetime);
	if (page) return h('div', { class: 'form-heading' }, title);

	const picture = h('div');
	let shown = '';
	outline.watch(() => {
		if (shown !== (shown = `${pictureOf(current())} ${typeIcon(current())}`))
			fill(picture, thumbnailOf(current()));
	}, lifetime);
	const kind =
		node.type === 'activity' && canChange(node)
			? button(typeName(node), () => changeKind(current()), { icon: typeIcon(node) })
			: h('span', { class: 'help' }, typeName(node));
	if (kind instanceof HTMLButtonElement) {
		kind.ariaLabel = `${typeName(node)}: change kind`;
		kind.append(icon('down'));
	}
	return h(
		'div',
		{ class: 'form-heading' },
		picture,
		h(
			'div',
			{ class: 'grow' },
			title,
			h(
				'div',
				{ class: 'row' },
				kind,
				node.path &&
					h('span', { class: 'help clipped', title: node.path }, node.path.split('/').at(-1)),
			),
		),
		menuFor(node).length > 0 &&
			withMenu(
				iconButton('more', 'Rename, move or delete', () => {}),
				() => [...severalItems(current()), ...menuFor(current())],
			),
	);
}
