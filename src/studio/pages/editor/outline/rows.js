// The outline as a flat list of the rows that show, and what each row looks like.

import { h } from '../../dom.js';
import { icon } from '../../icons.js';
import { outline } from '../../store.js';
import { canChange } from '../actions.js';
import { pictureOf, thumbnail } from '../thumbnail.js';
import { languageName, matches, typeIcon, typeName } from '../words.js';

/** @import { OutlineNode } from '../../draft' */

/**
 * @typedef {object} Row
 * @property {OutlineNode} node
 * @property {number} level From 1.
 * @property {number} position Among its siblings, from 1.
 * @property {number} siblings
 * @property {boolean | undefined} open Undefined if it holds nothing.
 */

/** A search shows what matches, within what holds it. @param {Set<string>} opened @param {string} search */
export function visibleRows(opened, search) {
	/** @param {OutlineNode[]} nodes @param {number} level @returns {Row[]} */
	const list = (nodes, level) =>
		nodes.flatMap((node, i) => {
			const within = search || opened.has(node.section) ? list(node.children ?? [], level + 1) : [];
			if (search && !within.length && !matches(`${node.title}\n${node.name}`, search)) return [];
			const open = node.children?.length ? within.length > 0 : undefined;
			return [{ node, level, position: i + 1, siblings: nodes.length, open }, ...within];
		});
	return list([...(outline.value.exhibit.children ?? []), ...outline.value.straySections], 1);
}

/** @param {OutlineNode} node @returns {string[]} */
function gapsWithin(node) {
	return [...new Set([...(node.gaps ?? []), ...(node.children ?? []).flatMap(gapsWithin)])];
}

/** @param {string} name @param {string} drawing @param {string} words */
function mark(name, drawing, words) {
	return h(
		'span',
		{ class: `mark ${name}`, role: 'img', 'aria-label': words, title: words },
		icon(drawing),
	);
}

/**
 * All that a row's element depends on, so that it is made again only when this changes.
 * @param {Row} row @param {'error' | 'advice' | undefined} severity
 */
export function appearance({ node, level, open }, severity) {
	const count = node.children?.length;
	return {
		title: node.title || node.name,
		note:
			level === 1 || ['menu', 'activity'].includes(node.type)
				? typeName(node) + (count ? ` · ${count.toLocaleString('en')}` : '')
				: '',
		picture: pictureOf(node),
		drawing: typeIcon(node),
		level,
		holds: open !== undefined,
		movable: canChange(node) && node.type !== 'stray',
		severity: node.broken ? 'error' : severity,
		gaps: gapsWithin(node),
	};
}

/** The small controls are for pointers: the keyboard has keys for each. @param {ReturnType<typeof appearance>} look */
export function rowElement({ title, note, picture, drawing, level, holds, movable, severity, gaps }) {
	const element = h(
		'div',
		{ class: 'tree-row', role: 'treeitem', 'aria-level': level },
		h('span', { class: 'twisty', 'data-part': holds && 'twisty' }, holds && icon('right')),
		thumbnail(picture, drawing),
		h(
			'span',
			{ class: 'grow' },
			h('span', { class: 'clipped', dir: 'auto' }, title),
			note && h('span', { class: 'clipped help' }, note),
		),
		gaps.length > 0 &&
			mark('gaps', 'language', `Words missing in ${gaps.map(code => languageName(code)).join(', ')}`),
		severity && mark(severity, severity, severity === 'error' ? 'Needs mending' : 'Has a note'),
		movable &&
			h(
				'span',
				{ class: 'handle', 'data-part': 'handle', title: 'Drag to move, or press for more' },
				icon('grip'),
			),
	);
	element.style.setProperty('--level', String(level - 1));
	return element;
}
